# shellcheck disable=SC2034
HERE=${SCENARIO_FILE%/*}
DRIVER=$FAKE/driver-12.4/libcuda.so.1
RUNTIME=$FAKE/runtime-12.4/libcudart.so.12

# The ways for a program to get CUDA.
WITH_NVIDIA="-Wl,--no-as-needed $RUNTIME $DRIVER"
WITH_SHIM="-L$B/lib -Wl,-rpath,$B/lib -lcudashim12"
WITH_ARCHIVE=$B/lib/libcudashim12.a

# program FILE ARGUMENT..., library FILE ARGUMENT...
program() {
    $LINK -D_GNU_SOURCE -o "$@" -ldl -lpthread
}
library() {
    program "$1" -shared -fPIC "${@:2}"
}
