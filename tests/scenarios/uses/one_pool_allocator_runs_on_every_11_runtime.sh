# each: R in $RUNTIMES_11
with_no_gpu() {
    run CUDA_VISIBLE_DEVICES=-1 LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-$R/lib "$@"
}
expect with_no_gpu $T/uses/rmm-11 <<<'skipped: cudaError*'
expect with_no_gpu LD_PRELOAD=$SHIM $T/uses/rmm-11-nvidia <<<'skipped: cudaError*'
