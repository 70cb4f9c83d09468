# Apache TVM FFI's example loads its kernels with cudaLibraryLoadData, which came in CUDA 12.8.
projects=$CACHE/cmake-projects
PATH=$CACHE/cmake-newest/bin:$projects/bin:$PATH
example=$projects/apache-tvm-ffi/examples/cubin_launcher/dynamic_cubin

load() {
    run LD_LIBRARY_PATH=$OLDEST:$FAKE/driver-12.0 CUDASHIM_LOG=info $projects/bin/python -c "import tvm_ffi
tvm_ffi.load_module('$1/lib_dynamic.so').set_cubin(open('$1/kernel.cubin', 'rb').read())"
}

cmake_build $example plain
expect load plain <<END
stderr: *undefined symbol: cudaLibraryLoadData, version libcudart.so.12
exit: 127
END

cmake_build $example shimmed -DCMAKE_PROJECT_INCLUDE=$B/lib/cmake/cudashim/inject.cmake
expect cuda_needs shimmed/lib_dynamic.so <<<libcudashim.so.1
expect keep 'runtime is|cudaLibraryLoadData' merged load shimmed <<END
*runtime is $OLDEST/libcudart.so.12*
*cudaLibraryLoadData: bridged*
END
