image newer.fatbin ptx:70:9.5
# As allocators and tracers do, it looks for the real function inside its first call.
library allocator.so '#include <dlfcn.h>
static char early[4096], is_looking;
void *calloc(size_t count, size_t size) {
    static void *(*real)(size_t, size_t);
    if (!real && is_looking++) return early;
    if (!real) real = dlsym(RTLD_NEXT, "calloc");
    return real(count, size);
}
void *malloc(size_t size) {
    static void *(*real)(size_t);
    if (!real) real = dlsym(RTLD_NEXT, "malloc");
    return real(size);
}' -D_GNU_SOURCE -O0 -ldl
for preload in $SHIM:./allocator.so ./allocator.so:$SHIM; do
    PRELOAD=$preload expect strict 13.0 none STRICT_QUIET=1 $T/static_11 newer.fatbin <<<'launch: 0'
done

# A sanitizer calls dlsym for each function that it takes over, before it can watch any memory.
for flags in -fsanitize=address '-fsanitize=address -static-libasan' -fsanitize=thread; do
    cc -D_GNU_SOURCE $flags -o checked $ROOT/tests/run/static_11.c -ldl
    LAUNCHER="$(command -v setarch) -R" expect alone 13.0 STRICT_QUIET=1 \
        ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 ./checked newer.fatbin <<<'launch: 0'
done
