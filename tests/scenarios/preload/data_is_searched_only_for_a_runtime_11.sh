# It has an image's wrapper, guards a page of its data, and says whose cuInit it got from dlsym.
program guarded 'void *dlopen(), *dlsym();
    _Alignas(65536) char data[65536] = "in the file";
    long wrapper[3] = {0x1466243b1};
    int main() {
        char *place[4];
        mprotect(data, sizeof data, 0);
        int (*init)(int) = dlsym(dlopen("libcuda.so.1", 2), "cuInit");
        dladdr(init, place);
        printf("%d %s\n", init(0), strstr(*place, "libcudashim") ? "searched" : "left alone"); }' -ldl
expect alone 11.0 STRICT_QUIET=1 ./guarded <<<'0 searched'

# NVIDIA's later libraries ask dlsym too, and have up to 100 MB of data.
expect alone 13.0 STRICT_QUIET=1 ./guarded <<<'0 left alone'
