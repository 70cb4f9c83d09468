"""Have the driver compile and run probe.cu: probe.py load|link|link-lto FILE.

It prints the kernel's answer, or the call that failed.
"""

import sys
from ctypes import CDLL, addressof, byref, c_int, c_size_t, c_void_p
from pathlib import Path

INPUT_PTX, INPUT_FATBINARY, JIT_LTO = 1, 2, 20
driver = CDLL("libcuda.so.1")
way, image = sys.argv[1], Path(sys.argv[2]).read_bytes()


def call(name, *arguments):
    if status := getattr(driver, name)(*arguments):
        print(f"{name} gives {status}")
        sys.exit()


context, link, module, kernel, memory = (c_void_p() for _ in range(5))
call("cuInit", 0)
call("cuDevicePrimaryCtxRetain", byref(context), 0)
call("cuCtxSetCurrent", context)
if way != "load":
    is_lto = way == "link-lto"
    call("cuLinkCreate_v2", int(is_lto), byref(c_int(JIT_LTO)), byref(c_void_p(1)), byref(link))
    kind = INPUT_FATBINARY if is_lto else INPUT_PTX
    call("cuLinkAddData_v2", link, kind, image, c_size_t(len(image) + 1), None, 0, None, None)
    call("cuLinkComplete", link, byref(image := c_void_p()), byref(c_size_t()))
call("cuModuleLoadData", byref(module), image)
call("cuModuleGetFunction", byref(kernel), module, b"probe")
call("cuMemAlloc_v2", byref(memory), c_size_t(4))
parameters = (c_void_p * 1)(addressof(memory))
call("cuLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, parameters, None)
call("cuMemcpyDtoH_v2", byref(answer := c_int()), memory, c_size_t(4))
print(answer.value)
