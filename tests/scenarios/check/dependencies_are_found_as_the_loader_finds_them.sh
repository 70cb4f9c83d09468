# outer.so needs inner.so, which needs the runtime. Only outer.so has a run path, to the 11.4 runtime.
library lib/inner.so cudaFree $RUNTIME_11

# finds RELEASE LINKER-FLAG LD_LIBRARY_PATH: and so does ldd, which is the loader itself.
finds() {
    library outer.so '' -Llib -l:inner.so -Wl,$2,-rpath,'${ORIGIN}/lib':$FAKE/runtime-11.4
    run LD_LIBRARY_PATH=$3 $CUDASHIM check --json $PWD/outer.so >report || true
    expect json report 'j["libraries"][1]["version"]' <<<$1
    expect json report 'j["libraries"][1]["path"] or "not"' \
        < <(LD_LIBRARY_PATH=$3 ldd ./outer.so | awk '/libcudart/ { print $3 }')
}
finds 11.4 --disable-new-dtags ''
finds 11.4 --disable-new-dtags $FAKE/runtime-11.2
finds None --enable-new-dtags ''
finds 11.2 --enable-new-dtags $FAKE/runtime-11.2
