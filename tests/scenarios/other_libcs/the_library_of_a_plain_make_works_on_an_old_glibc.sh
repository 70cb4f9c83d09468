# each: GLIBC in 2.17 2.28
# shellcheck source=tests/scenarios/kernels/helpers.bash
source $ROOT/tests/scenarios/kernels/helpers.bash
old=$CACHE/glibc-$GLIBC/x86_64-conda-linux-gnu/sysroot/lib64
LINK=$CACHE/glibc-2.17/bin/x86_64-conda-linux-gnu-gcc
on_old=-Wl,-dynamic-linker,$old/ld-linux-x86-64.so.2,--disable-new-dtags,-rpath,$old:$HERE
program idle '#include <gnu/libc-version.h>
int main(void) { puts(gnu_get_libc_version()); }' $on_old
library libwrangler.so 'int (*cuInit)(void); int use(void) { cuInit = 0; return 0; }'
program wrangles 'int main(void) { return use(); }' ./libwrangler.so $on_old

# A driver that reads PTX 9.0 alone, and a program that has neither libdl nor libpthread.
library driver/libcuda.so.1 'int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuCtxGetDevice(int *device) { return *device = 0; }
int cuDeviceGetAttribute(int *value, int which) { *value = which == 75 ? 9 : 0; return 0; }
int cuModuleLoadData(void *module, const char *image) { printf("%.12s\n", image + (*image == 127)); return 0; }'
program loads 'int main(void) { return cuModuleLoadData(0, ".version 9.5\n.target sm_75\n"); }' driver/libcuda.so.1 $on_old
fake_ptxas bin 13.5

bare() {
    env -i LD_LIBRARY_PATH=$HERE/driver HOME=$HERE "$@"
}
for binding in LD_BIND_NOW=1 LD_BIND_NOW=; do
    expect bare $binding LD_PRELOAD=$SHIM ./idle <<<$GLIBC
    expect bare $binding LD_PRELOAD=$SHIM ./wrangles
    expect bare $binding LD_PRELOAD=$SHIM CUDASHIM_REPAIR=lower ./loads <<<'.version 9.0'
    expect bare $binding CUDASHIM_PTXAS=$HERE $CUDASHIM run ./loads <<<'ELF0*'
    expect keep ^2 merged env -i $binding $CUDASHIM why -- ./idle <<<$GLIBC
done
