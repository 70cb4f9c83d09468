K=$T/kernels
DECOMPRESSORS=$CACHE/decompressors/lib
export FAKE_JITLINK=$K/jitlink

# image FILE ENTRY...: see make_image.py.
image() {
    "$PYTHON" "$ROOT/tests/kernels/make_image.py" "$@"
}

# telling DRIVER RUNTIME [VARIABLE=VALUE...] PROGRAM...: over a driver that refuses as real ones do.
# LIBRARIES is put on the loader's path, and PRELOAD is preloaded.
telling() {
    [[ $KEEPS_LOG ]] || rm -f compiler.log
    run LD_LIBRARY_PATH="$FAKE/driver-$1:$FAKE/runtime-$2:${LIBRARIES-$DECOMPRESSORS}" \
        LD_PRELOAD="${PRELOAD:+$PRELOAD:}$K/strict_driver.so" STRICT_RELEASE="$(number "$1")" \
        STRICT_LIBRARIES="$DECOMPRESSORS" STRICT_FILE="$FAKE/driver-$1/libcuda.so.1" "${@:3}"
}

# strict ...: the same, without the line that the first lowering gets.
strict() {
    local output=output-$BASHPID status=0
    { drop 'That older compiler has bugs' errors_only telling "$@" >&2; } 3>"$output" || status=$?
    cat "$output" && rm "$output"
    return $status
}
errors_only() {
    { "$@" >&3; } 2>&1
}

# fake_ptxas DIRECTORY RELEASE: see fake_ptxas.bash.
fake_ptxas() {
    mkdir -p "$1"
    printf '#!/bin/bash\nRELEASE=%s\nsource %q\n' "$2" "$ROOT/tests/kernels/fake_ptxas.bash" >"$1/ptxas"
    chmod +x "$1/ptxas"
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

# assembles [VARIABLE=VALUE...] STEP...: the same with a fake ptxas 13.5 too.
assembles() {
    [[ -e toolkit/bin/ptxas ]] || fake_ptxas toolkit/bin 13.5
    compiles CUDASHIM_PTXAS="$PWD/toolkit" "$@"
}

# jobs_of COMMAND...: how many jobs the fake compilers were given.
jobs_of() {
    keep '^[a-z-]+: [1-9]' "$@"
    touch compiler.log
    awk '/ -arch=/ { jobs++ } END { print jobs + 0 }' compiler.log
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
