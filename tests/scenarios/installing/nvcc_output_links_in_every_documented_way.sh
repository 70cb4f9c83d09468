installed
nvcc=("$CACHE/nvcc-12/bin/nvcc" -ccbin g++ -arch=sm_75)
kernels=$ROOT/tests/gpu/launches.cu

cuda_needs() {
    readelf -dV $1 | grep -oE 'libcuda[a-z]*\.so[.0-9]*|CUDASHIM_RT..' | LC_ALL=C sort -u
}

# launches_as_12 PROGRAM [ERROR]: with no runtime, the launch ends in an error that the program reads.
launches_as_12() {
    expect cuda_needs $1 <<END
CUDASHIM_RT12
libcudashim.so.1
END
    expect run CUDASHIM_LOG=quiet LD_LIBRARY_PATH=$PREFIX/lib64 $1 <<END
skipped: ${2:-cudaErrorNotSupported}
END
}

"${nvcc[@]}" -cudart none $kernels -L$PREFIX/lib64 -lcudashim12 -o by_nvcc
launches_as_12 ./by_nvcc

"${nvcc[@]}" -c $kernels
g++ launches.o -L$PREFIX/lib64 -lcudashim12 -o by_host_compiler
launches_as_12 ./by_host_compiler

"${nvcc[@]}" -dc $kernels
"${nvcc[@]}" -dlink launches.o -o device.o
g++ launches.o device.o -L$PREFIX/lib64 -lcudashim12 -o relocatable
launches_as_12 ./relocatable

configure -DWITH_NVCC=ON -DCMAKE_CUDA_COMPILER="${nvcc[0]}" -DCMAKE_CUDA_HOST_COMPILER=g++ \
    -DCMAKE_CUDA_ARCHITECTURES=75
cmake --build consumer >log
# The run path leads this one to its toolkit, whose runtime finds no driver.
launches_as_12 consumer/launches cudaErrorInsufficientDriver
