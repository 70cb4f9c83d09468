driver hidden 12.0
library hidden/libnvidia-encode.so.1 'int encode;' hidden/libcuda.so.1
runtime toolkit/lib64 12.1
setup=(CUDASHIM_DRIVER="$HERE/hidden" CUDA_HOME="$HERE/toolkit")

expect python "${setup[@]}" "CDLL('$T/nvidia-12.so')" <<END
stderr: **cannot open shared object file*
exit: 1
END
expect python "${setup[@]}" "cudashim.activate()
cudashim.activate()
CDLL('$T/nvidia-12.so'), CDLL('libnvidia-encode.so.1')
print(version(CDLL('libcuda.so').cuDriverGetVersion), version(CDLL('$SONAME_12').cudaRuntimeGetVersion))
print(hasattr(CDLL('libcuda.so.1'), 'cudashim_private_front'), hasattr(CDLL('libcuda.so'), 'cuFuncGetName'))
os.system('$OPENER open sym=cuGetProcAddress start')" <<END
12000 12010
True False
cuGetProcAddress: $REAL_SHIM
$HERE/hidden/libcuda.so.1: 0
END
expect starts hidden <<<1

expect python "cudashim.activate(stand_in=12); CDLL('$T/nvidia-12.so'); print(CDLL('libcuda.so.1').cuInit(0))" <<<100
