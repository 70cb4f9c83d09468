start_allocator() {
    keep 'skipped|11 runtime ' merged run CUDASHIM_LOG=info $1/bin/pool-allocator
}

for cuda in 11.0 11.8; do
    conda_create env$cuda pool-allocator cudashim cudatoolkit=$cuda
    expect start_allocator $OUTSIDE/env$cuda <<END
*runtime is */env$cuda/*
skipped: *
END
    expect cat $OUTSIDE/env$cuda/lib/libcudashim.so <<<'INPUT(cudashim/link/11.so)'
    rm -r ${OUTSIDE:?}/env$cuda
done

conda_create no-cuda pool-allocator cudashim
prefix=$OUTSIDE/no-cuda
expect start_allocator $prefix <<END
*no CUDA 11 runtime was found*
skipped: cudaErrorNoDevice
END
expect cat $prefix/lib/libcudashim.so <<<'INPUT(cudashim/link/0.so)'
expect env LD_LIBRARY_PATH=$OLD_RUNTIME $prefix/bin/cudashim run -- $T/demo <<<"$STARTED"
expect keep '^libcuda(rt)?\.' ls $prefix/lib
