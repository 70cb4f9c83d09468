driver machine 13.0
setup=LD_LIBRARY_PATH=$HERE/machine
musl=$CACHE/musl/lib/libc.so

install -m 755 $musl ld-musl-x86_64.so.1
program for-musl 'void _start(void) { write(1, "musl\n", 5); _exit(0); }' -nostdlib $musl \
    -Wl,-dynamic-linker,$HERE/ld-musl-x86_64.so.1
$PATCHELF --replace-needed $musl libc.so for-musl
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
expect bare $CUDASHIM run /lib32/libc.so.6 < <(/lib32/libc.so.6)

# The variables suit both as children, with a driver or none, and whatever libraries this machine has.
for setup in $setup LD_LIBRARY_PATH=; do
    variables=$(bare $CUDASHIM env)
    expect bare /bin/sh -c "$variables; ./for-musl; $T/linked-12 cuInit" <<<$'musl\ncuInit: *'
    expect bare /bin/sh -c "$variables; /lib32/libc.so.6" < <(/lib32/libc.so.6)
    expect keep ^musl merged bare $CUDASHIM why -- /bin/sh -c ./for-musl <<<musl
done

# The shim does arrive, whatever the loader calls the processor, and if a shell has dropped that word.
arrives() {
    bare "$@" /bin/cat /proc/self/maps | grep -c "r-x.*$(realpath $SHIM)"
}
preload=$B/lib/cudashim/preload
expect arrives "LD_PRELOAD=$preload/\$PLATFORM/libcudashim.so.1" <<<1
expect arrives "LD_PRELOAD=$preload/\$PLATFORM/libcudashim.so.1" GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 <<<1
expect arrives LD_PRELOAD=$preload//libcudashim.so.1 <<<1
