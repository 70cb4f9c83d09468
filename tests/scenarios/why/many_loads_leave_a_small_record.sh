library lib/libcufft.so.11 ''
program loader 'void *dlopen(); int main() {
    for (int load = 0; load < 4000; load++) {
        char name[40];
        dlclose(dlopen("libcufft.so.11", 2));
        sprintf(name, "libnvplugin%d.so", load);
        dlopen(name, 2);
    }
    cuInit(0); return 0; }' $FAKE/driver-12.0/libcuda.so.1 -ldl
machine LD_LIBRARY_PATH=$HERE/lib:$FAKE/driver-12.4
expect answer -- bash -c './loader; cat scratch/.cudashim*/*/* | wc -c >size' <<<'0 not-needed'
expect test "$(<size)" -gt 0 -a "$(<size)" -lt 500000

# Processes that have nothing to do with CUDA write nothing.
expect answer -- bash -c "for _ in {1..50}; do /bin/true; done; $PYTHON -c 'import decimal'; find scratch -type f >files" <<<'0 not-needed'
expect cat files
