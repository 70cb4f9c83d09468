"""nvrtc_ptx.py LIBRARY: prints the PTX that this NVRTC makes of a kernel that gives 42."""

import ctypes
import sys

SOURCE = b'extern "C" __global__ void answer(int *result) { *result = 42 + threadIdx.x; }'

nvrtc = ctypes.CDLL(sys.argv[1])
program, size = ctypes.c_void_p(), ctypes.c_size_t()
assert nvrtc.nvrtcCreateProgram(ctypes.byref(program), SOURCE, b"answer.cu", 0, None, None) == 0
assert nvrtc.nvrtcCompileProgram(program, 0, None) == 0
assert nvrtc.nvrtcGetPTXSize(program, ctypes.byref(size)) == 0
text = ctypes.create_string_buffer(size.value)
assert nvrtc.nvrtcGetPTX(program, text) == 0
print(text.value.decode())
