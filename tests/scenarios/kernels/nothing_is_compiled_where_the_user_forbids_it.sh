image newer.ptx ptx:75:9.5
image newer.fatbin ptx:75:9.5:zstd
image later.ptx ptx:120:9.0
steps=(module=newer.ptx library=newer.fatbin link=newer.ptx register=newer.fatbin launch module=later.ptx)
for variables in CUDA_DISABLE_JIT=1 CUDA_DISABLE_PTX_JIT=1 'CUDA_DISABLE_JIT=0 CUDA_DISABLE_PTX_JIT=1'; do
    expect keep 'arch|new' assembles CUDASHIM_LOG=quiet CUDASHIM_RETARGET=1 $variables "${steps[@]}"
done
for variables in CUDA_DISABLE_JIT=0 'CUDA_DISABLE_JIT=1 CUDA_DISABLE_PTX_JIT=0'; do
    expect jobs_of assembles $variables module=newer.ptx <<<1
done

# Machine code is still decompressed.
image packed.fatbin cubin:90:zstd
expect strict 12.0 12.0 STRICT_QUIET=1 CUDA_DISABLE_JIT=1 $K/loads-12 module=packed.fatbin <<<'module: 0'
