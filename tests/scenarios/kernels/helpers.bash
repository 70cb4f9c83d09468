K=$T/kernels
DECOMPRESSORS=$CACHE/decompressors/lib
export FAKE_JITLINK=$K/jitlink

# image FILE ENTRY...: see make_image.py.
image() {
    "$PYTHON" "$ROOT/tests/kernels/make_image.py" "$@"
}

# strict DRIVER RUNTIME [VARIABLE=VALUE...] PROGRAM...: over a driver that refuses as real ones do.
# LIBRARIES is put on the loader's path, and PRELOAD is preloaded.
strict() {
    run LD_LIBRARY_PATH="$FAKE/driver-$1:$FAKE/runtime-$2:${LIBRARIES-$DECOMPRESSORS}" \
        LD_PRELOAD="${PRELOAD:+$PRELOAD:}$K/strict_driver.so" STRICT_RELEASE="$(number "$1")" \
        STRICT_LIBRARIES="$DECOMPRESSORS" STRICT_FILE="$FAKE/driver-$1/libcuda.so.1" "${@:3}"
}

# loads [VARIABLE=VALUE...] STEP...: linked with the shim, on CUDA 13.0.
loads() {
    local settings=()
    while [[ $1 == [A-Z]* ]]; do
        settings+=("$1")
        shift
    done
    strict 13.0 "$NEWEST_13" "${settings[@]}" "$K/loads-13" "$@"
}

# compiles [VARIABLE=VALUE...] STEP...: the same with the fake nvJitLink at hand, and fewer lines.
compiles() {
    drop 'cuInit|with . options' loads CUDASHIM_JITLINK="$FAKE_JITLINK" "$@"
}

# jobs_of COMMAND...: how many jobs the fake nvJitLink was given.
jobs_of() {
    "$@" | awk '/nvJitLink -arch/ { jobs++ } /^[a-z-]+: [1-9]/ { print } END { print jobs + 0 }'
}

# plugin FILE CODE IMAGE...: a library that is linked with the shim, and has those fat binaries among
# its constants. The C code knows them as image_1, image_2 and so on.
plugin() {
    local file number=0
    for file in "${@:3}"; do
        echo "extern const char image_$((++number))[] __attribute__((visibility(\"hidden\")));"
        printf '%s\n' "__asm__(\".pushsection .rodata; .balign 8; image_$number: .incbin \\\"$file\\\"; .popsection\");"
    done >"$1.c"
    echo "$2" >>"$1.c"
    $LINK -w -shared -fPIC -o "$1" "$1.c" -L"$B/lib" -lcudashim13 -Wl,-rpath,"$B/lib" -lpthread
}
