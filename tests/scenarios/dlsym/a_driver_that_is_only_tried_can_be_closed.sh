driver machine 13.0
program tries '#include <dlfcn.h>
int main(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    int status = ((int (*)(unsigned))dlsym(driver, "cuInit"))(0);
    dlclose(driver);
    printf("%d %d\n", status, !!dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD));
}' -ldl
expect run LD_LIBRARY_PATH=$HERE/machine LD_PRELOAD=$SHIM ./tries <<<'0 0'
