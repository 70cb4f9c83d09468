library module.so '#include <dlfcn.h>
FILE *fopen(const char *path, const char *mode) {
    return ((FILE *(*)())dlsym(RTLD_NEXT, "fopen"))(strcmp(path, "/sys/module/nvidia/version") ? path : "version", mode);
}' -D_GNU_SOURCE -ldl
driver machine 13.0
driver toolkit/compat 13.0 803
mv machine/libcuda.so.1 machine/libcuda.so.580.1.2
ln -s libcuda.so.580.1.2 machine/libcuda.so.1
setup=(LD_PRELOAD="$HERE/module.so" LD_LIBRARY_PATH="$HERE/machine" CUDA_HOME="$HERE/toolkit")

echo 580.1.2 >version
expect under "${setup[@]}" /bin/true
expect starts machine toolkit/compat <<<'0 0'
echo 580.1.20 >version
expect under "${setup[@]}" /bin/true
expect starts machine toolkit/compat <<<'1 0'
expect keep ^kernel run "${setup[@]}" $CUDASHIM info <<<"kernel      NVIDIA's module is version 580.1.20"
