asker new $(real_runtime 13.0) -Wl,-rpath,$CACHE/cuda-13.0/lib
old=$CACHE/driver-12.9/lib
driver good 12.4
driver bad 13.0 804
expect recorded LD_LIBRARY_PATH=$old ./new <<<'status 35'
expect lines 'r["event"], r["runtime"], r["driver"]' <<<'driver-too-old 13000 12090'
expect recorded ./new <<<'status 35'
expect lines 'r["event"], r["name"]' <<<'missing libcuda.so.1'

# A program may try several drivers, and must still be able to close each.
program trier 'void *dlopen(), *dlsym(); int main(int count, char **paths) {
    while (*++paths) {
        void *driver = dlopen(*paths, 2);
        printf("%d ", ((int (*)())dlsym(driver, "cuInit"))(0));
        dlclose(driver);
    }
    puts("end"); return 0; }' -ldl
expect recorded ./trier bad/libcuda.so.1 good/libcuda.so.1 <<<"$(on_machine ./trier bad/libcuda.so.1 good/libcuda.so.1)"
expect lines 'r["event"], r["status"], r["driver"], r["file"]' <<<'driver-failed 804 13000 bad/libcuda.so.1'

with_strict_driver
image newer.ptx ptx:75:9.5
image needs.ptx ptx:75:9.5:newer
image other.fatbin cubin:80
expect recorded LD_PRELOAD=$SHIM:$STRICT ./loads newer.ptx needs.ptx other.fatbin <<<'exit: 1'
expect lines '[r.get(key, "-") for key in "event file remedy ptx gpu obstacle compiler_cures".split()]' <<END
refused needs.ptx - 95 - newer-instructions 1
refused other.fatbin - - 90 no-code -
repaired newer.ptx lowering 95 - - -
END

# The record of a process is bounded, and many repairs do not hide the failure that follows them.
for number in {1..100}; do cp newer.ptx $number.ptx; done
expect recorded LD_PRELOAD=$SHIM:$STRICT ./loads {1..100}.ptx needs.ptx <<<'exit: 1'
counts() {
    lines '[r["event"]]' | uniq -c | xargs
}
expect counts <<<'1 refused 64 repaired'
