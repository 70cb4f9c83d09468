echo 'int cudaFree(void); int main(void) { return cudaFree(); }' >main.c
name=libcudart.so.11.0

# agrees VARIABLE=VALUE...: on the runtime of ./program, with the loader itself.
agrees() {
    local loaded
    loaded=$(env "$@" LD_TRACE_LOADED_OBJECTS=1 ./program | awk '/libcudart/ { print $(NF - 1) }')
    run "$@" $CUDASHIM check --json program >report || true
    expect realpath "$(json report 'j["libraries"][1]["path"]')" < <(realpath -e $loaded)
}
# places LIST: every directory that the loader tries for it.
places() {
    LD_DEBUG=libs LD_LIBRARY_PATH=$1 /bin/true 2>&1 |
        sed -n '/(LD_LIBRARY_PATH)/ { s/.*path=//; s/\t.*//; s/:/\n/g; p }'
}

$LINK -o program main.c $RUNTIME_11
cp $RUNTIME_11 .
for list in . ./ : "absent:" "absent;;$FAKE/runtime-11.2" '$ORIGIN' '${ORIGIN}//'; do
    agrees LD_LIBRARY_PATH="$list"
done
agrees LD_LIBRARY_PATH=. LD_PRELOAD=$FAKE/runtime-11.2/$name

for list in "$PWD/a/\$LIB" "$PWD/b/\${PLATFORM}" "$PWD/\$LIBRARY"; do
    $LINK -o program main.c $RUNTIME_11 -Wl,-rpath,"$list"
    # From the worst place to the best, so that each copy hides those before it.
    for place in $(places "$list" | tac); do
        mkdir -p $place && cp $name $place
        agrees
    done
done
