driver machine 13.0
# As tools do, it takes the real function from a handle on libcuda.so.1.
library tool.so '#include <dlfcn.h>
#define HOOK(name) long name(long a, long b, long c, long d) { puts("hook " #name); \
    return ((long (*)())dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))(a, b, c, d); }
HOOK(cuModuleLoadData) HOOK(cuGetProcAddress)' -ldl

for preload in $HERE/tool.so $SHIM:$HERE/tool.so; do
    expect under LD_PRELOAD=$preload LD_LIBRARY_PATH=$HERE/machine:$FAKE/runtime-13.0 FAKE_TRACE=0 \
        $T/nvidia-13 cuModuleLoadData,@,text cuGetProcAddress,cuInit,@,11030,0 <<END
hook cuModuleLoadData
driver 13.0: cuModuleLoadData()
cuModuleLoadData: 0 *
hook cuGetProcAddress
cuGetProcAddress: 0 *
END
done
