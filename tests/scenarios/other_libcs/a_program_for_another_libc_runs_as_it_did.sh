driver machine 13.0
setup=LD_LIBRARY_PATH=$HERE/machine
musl=$CACHE/musl/lib/libc.so

install -m 755 $musl ld-musl-x86_64.so.1
program for-musl 'void _start(void) { write(1, "musl\n", 5); _exit(0); }' -nostdlib $musl \
    -Wl,-dynamic-linker,$HERE/ld-musl-x86_64.so.1
$PATCHELF --replace-needed $musl libc.so for-musl
old=$CACHE/glibc-2.17/x86_64-conda-linux-gnu/sysroot/lib64
LINK=$CACHE/glibc-2.17/bin/x86_64-conda-linux-gnu-gcc program for-2.17 'int main(void) { puts("2.17"); }' \
    -Wl,-dynamic-linker,$old/ld-linux-x86-64.so.2,-rpath,$old
printf '#!%s\n' $HERE/for-musl >script
chmod +x script
# The sandbox is a preload for this machine's glibc too.
bare() {
    env -i XDG_CACHE_HOME=$HERE/cache $setup "$@"
}

expect keep 'Error|not found' merged bare LD_PRELOAD=$SHIM ./for-musl <<END
**
exit: 127
END
expect bare $CUDASHIM run ./for-musl <<<musl
expect bare $CUDASHIM run ./script <<<musl
expect bare $CUDASHIM run ./for-2.17 <<<2.17
expect bare $CUDASHIM run $CUDASHIM run ./for-2.17 <<<2.17
expect bare $CUDASHIM run /lib32/libc.so.6 < <(/lib32/libc.so.6)

# As a child, on a machine that has musl.
library has-musl.so '#include <dlfcn.h>
int glob(const char *pattern, int flags, void *on_error, void *found) {
    return ((int (*)())dlsym(RTLD_NEXT, "glob"))(strstr(pattern, "ld-musl") ? "ld-musl*" : pattern, flags, on_error, found);
}' -D_GNU_SOURCE -include string.h -ldl
variables=$(bare LD_PRELOAD=$HERE/has-musl.so $CUDASHIM env)
expect bare /bin/sh -c "${variables//$HERE\/has-musl.so:/}; ./for-musl; LD_LIBRARY_PATH=$FAKE/runtime-12.0:\$LD_LIBRARY_PATH $T/nvidia-12 cuInit" <<END
musl
cuInit: 0
END
