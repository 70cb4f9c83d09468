# build_against_earlier MAJOR LIBRARY...: ./program, which also imports every function of that major,
# from the build in EARLIER.
build_against_earlier() {
    exports $EARLIER/lib/cudashim/link/$1.so | sed 's/.*/.quad &/' |
        cat <(echo '.section .note.GNU-stack, "", %progbits; .data') - >imports.s
    expect test $(wc -l <imports.s) -gt 600
    $LINK -DMAJOR=$1 -I$EARLIER/include $ROOT/tests/scenarios/earlier_releases/program.c imports.s \
        -L$EARLIER/lib "${@:2}" -Wl,-z,now -o program
}

# gives_the_same MAJOR DIRECTORY COMMAND...: over the 12.0 driver, and the oldest runtime of MAJOR.
# The shim is in DIRECTORY.
gives_the_same() {
    local runtime=''
    (($1 == 0)) || runtime=$'\n'"runtime $1.0: cudaFree()"$'\n'"cudaFree gave 2: since ${1}000"$'\n''last error 2'
    expect run LD_LIBRARY_PATH=${2:+$2:}$FAKE/driver-12.0:$FAKE/runtime-$1.0 CUDASHIM_LOG=quiet \
        FAKE_TRACE=0 FAKE_FAIL=cudaFree:2 "${@:3}" <<END
driver 12000 in *libcuda.so.1, problem 0
driver 12.0: cuInit()
cuInit gave 0
cuGreenCtxDestroy gave 500: available 0, since 12040$runtime
routes 1 1
END
}

# save_variables_of COMMIT: installs that release in ./prefix, makes the nodes old, new and empty, and
# saves what its `env` prints as plain.sh, emulating.sh, hidden.sh and driverless.sh.
save_variables_of() {
    node old 11.0
    node new 13.0
    node empty 13.0
    rm empty/libcuda.so.1
    runtime toolkit/lib64 12.0
    mkdir prefix
    cp -a $T/release-$1/build/{bin,lib} prefix
    save plain LD_LIBRARY_PATH=$HERE/new
    save emulating LD_LIBRARY_PATH=$HERE/old --fallback emulate
    save hidden CUDASHIM_DRIVER=$HERE/new CUDA_HOME=$HERE/toolkit
    save driverless --stand-in 12
}
save() {
    CUDASHIM=$HERE/prefix/bin/cudashim submit "${@:2}"
    mv variables $1.sh
}
