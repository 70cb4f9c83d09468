#!/bin/sh
# demo.sh BUILD RUNTIME_DIRECTORY real|fake: one binary on the 11.0 runtime, without the shim and with.
set -eu
build=$1 runtime=$2

show() {
    printf '\n$ %s\n' "$*"
    env LD_LIBRARY_PATH="$runtime" "$@" 2>&1
}

echo "$build/tests/demo was built against CUDA 11.2. It refers to cudaMallocAsync, but does not call it."
if [ "$3" = real ]; then
    echo "It runs here on NVIDIA's real 11.0 runtime."
else
    echo "It runs here on the tests' fake of the 11.0 runtime, which has that release's exports and one"
    echo "pretended device. After 'make .cache/cuda-11.0/fetched' the demo uses the real one."
fi

if show "$build/tests/demo"; then
    echo "demo: it should have failed" >&2
    exit 1
fi
show LD_PRELOAD="$build/lib/libcudashim.so.1" "$build/tests/demo"
