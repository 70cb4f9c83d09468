# No driver and no flag of nvcc 13 serves a V100.
for driver in 12.2 13.0; do
    expect causes --driver $driver --arch 70 $NEW/answer-default <<<'*no-code:sm_70 False'
    expect words 'j["advice"]' <<<'Get a build for CUDA 12: CUDA 13 has dropped sm_70 GPUs, *helps. Failing that, *--retarget *'
done

# One of the toolkit's libraries with no code at all for the GPU cannot serve it.
echo '__global__ void kernel(int *at) { *at = 1; } extern "C" int cublasCreate_v2() { return 0; }' >blas.cu
new_nvcc -shared -Xcompiler -fPIC -arch=sm_80 -Xlinker -soname,libcublas.so.13 -o libcublas.so.13 blas.cu
user solver cublasCreate_v2 libcublas.so.13 -Wl,-rpath,$HERE
expect causes --driver 13.0 --arch 70 solver <<<'no-code:sm_70 False'
expect causes --driver 13.0 --arch 80 solver <<<True
