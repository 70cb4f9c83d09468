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
