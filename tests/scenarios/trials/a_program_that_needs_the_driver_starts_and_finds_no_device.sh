python=$CACHE/trials/bin/python

# trial CODE ERROR-WITHOUT-SHIM MESSAGE-WITH-SHIM STATUS-WITH-SHIM
trial() {
    expect merged $python -c "$1" <<END
**$2**
exit: 1
END
    expect merged $CUDASHIM run -- $python -c "$1" <<END
**$3**
exit: $4
END
}

trial 'import pycuda.driver as d; d.init()' \
    'libcuda.so.1: cannot open shared object file' 'no CUDA-capable device is detected' 1
trial 'from numba import cuda; cuda.detect()' \
    'CUDA driver library cannot be found' CUDA_ERROR_NO_DEVICE 1
trial 'from cuda import cuda; print(cuda.cuInit(0))' \
    'Failed to dlopen libcuda.so.1' CUDA_ERROR_NO_DEVICE 0
