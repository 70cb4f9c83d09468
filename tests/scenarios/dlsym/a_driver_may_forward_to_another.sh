driver inner 13.0
for style in AT_START AT_FIRST_CALL AT_EACH_CALL; do
    mkdir $style
    $LINK -shared -fPIC -D$style -Wl,-soname,libcuda.so.1 -o $style/libcuda.so.1 \
        $ROOT/tests/run/forwarding_driver.c -ldl -lpthread
    for fallback in bridge emulate; do
        expect run INNER=$HERE/inner/libcuda.so.1 LD_LIBRARY_PATH=$HERE/$style LD_PRELOAD=$SHIM \
            CUDASHIM_FALLBACK=$fallback $OPENER open start sym=cuGetProcAddress <<END
$HERE/$style/libcuda.so.1: 0
cuGetProcAddress: $REAL_SHIM
END
    done
done

# A tool behind the shim answers with its own export, whatever the handle.
library tool.so '#include <dlfcn.h>
int cuModuleLoadData(void) { return 0; }
void *dlsym(void *handle, const char *name) {
    void *(*next)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", ARCH_FIRST_GLIBC);
    return name[0] == 99 && !strcmp(name, "cuModuleLoadData") ? cuModuleLoadData : next(handle, name);
}' -D_GNU_SOURCE -O2 -fno-sanitize=all -include $ROOT/shim/base/machine.h -Wl,-Bsymbolic -ldl
expect run INNER=$HERE/inner/libcuda.so.1 LD_LIBRARY_PATH=$HERE/AT_START LD_PRELOAD=$SHIM:./tool.so \
    $OPENER open start <<<"$HERE/AT_START/libcuda.so.1: 0"
