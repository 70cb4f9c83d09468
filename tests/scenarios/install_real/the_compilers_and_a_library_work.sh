expect keep ^Done fetch --yes --driver 470 --driver 550 --driver 580 compiler libcudart.so.12 libnvrtc.so.12 <<<'Done. *'
expect parts <<<'cudart-12.* nvjitlink-12.* nvjitlink-13.* nvrtc-12.* ptxas-11.8.89 ptxas-12.* ptxas-13.*'
for major in $MAJORS; do
    expect keep release $PARTS/ptxas-$major.*/bin/ptxas --version <<<"*release $major.*"
done
for part in "$PARTS"/*; do
    expect grep -qi nvidia $part/L*
done

# NVRTC opens its built-in functions by name as it compiles.
expect under HOME=$HERE/home $PYTHON -c 'from ctypes import *
nvrtc, program = CDLL("libnvrtc.so.12"), c_void_p()
nvrtc.nvrtcCreateProgram(byref(program), b"__global__ void f() {}", None, 0, None, None)
print(nvrtc.nvrtcCompileProgram(program, 0, None), bool(CDLL("libcudart.so.12").cudaMalloc))' <<<'0 True'
