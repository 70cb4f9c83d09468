source $ROOT/tests/support/libraries.bash
letters() {
    head -c $1 /dev/zero | tr '\0' x
}
is_read() {
    expect run LD_LIBRARY_PATH=$PWD $CUDASHIM check $1 <<<'No CUDA function is imported. **'
}
is_refused() {
    expect run $CUDASHIM check $1 <<END
stderr: cudashim: $1 $2
exit: 2
END
}

library_calling name.so '' -Wl,-soname,"$(letters 4096)"
is_read name.so
library_calling name.so '' -Wl,-soname,"$(letters 4097)"
is_refused name.so 'has a library or function name of more than 4096 bytes'

library_calling path.so '' -Wl,-rpath,"$(letters 65536)"
is_read path.so
library_calling path.so '' -Wl,-rpath,"$(letters 65537)"
is_refused path.so 'has a run path of more than 65536 bytes'

# needing_versions COUNT: user.so imports that many variables, each with a version of its own.
needing_versions() {
    seq $1 | sed 's/.*/V& { v&; };/' >versions.map
    seq $1 | sed 's/.*/int v&;/' |
        $LINK -shared -nostdlib -o versions.so -Wl,--version-script,versions.map -x c -
    seq $1 | sed 's/.*/extern int v&; int *p& = \&v&;/' |
        $LINK -shared -nostdlib -o user.so -x c - -x none versions.so
}
needing_versions 4096
is_read user.so
needing_versions 4097
is_refused user.so 'needs more than 4096 symbol versions'
