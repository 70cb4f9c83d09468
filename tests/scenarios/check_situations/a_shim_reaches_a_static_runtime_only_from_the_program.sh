# The strict driver gives the truth. static_12.c loads an image as a static runtime does.
"$PYTHON" $ROOT/tests/kernels/make_image.py kernels.fatbin ptx:75:9.5:large:zstd
machine LD_LIBRARY_PATH=$FAKE/driver-13.0:$CACHE/decompressors/lib LD_PRELOAD=$T/kernels/strict_driver.so \
    STRICT_LIBRARIES=$CACHE/decompressors/lib STRICT_RELEASE=13000 STRICT_QUIET=1 CUDASHIM_LOG=quiet \
    STRICT_FILE=$FAKE/driver-13.0/libcuda.so.1
"$PYTHON" - >kernels.c <<END
print('const char *error = "cudaErrorInsufficientDriver";')
print('__attribute__((section(".nv_fatbin"), aligned(8))) const unsigned char image[] = {')
print(*open("kernels.fatbin", "rb").read(), "};", sep=",")
END
# static PROGRAM FLAG...
static() {
    $LINK -w -D_GNU_SOURCE -o $1 $ROOT/tests/run/static_12.c kernels.c -Wl,--no-as-needed "${@:2}" -ldl
}
# verdict LINE PROGRAM: after that line of shell, the status of the kernel and what check says.
verdict() {
    on_machine bash -c "$1; ./$2 kernels.fatbin | sed 's/.*: //'; $CUDASHIM check --arch 90 $2 | sed -n 1p"
}
FAILS='222
It cannot run with sm_90 as it is, but it can under the shim.'
WORKS='0
It can run with sm_90, through the shim that it already uses.'

static plain
expect verdict true plain <<<"$FAILS"
expect verdict "eval \"\$($CUDASHIM env)\"" plain <<<"$WORKS"
expect verdict "eval \"\$($CUDASHIM env --no-preload)\"" plain <<<"$WORKS"
static linked $SHIM -Wl,-rpath,$B/lib
expect verdict true linked <<<"$WORKS"

# Behind a library, the shim comes after glibc, whose dlsym wins.
library libmiddle.so '' $SHIM -Wl,-rpath,$B/lib
static indirect libmiddle.so -Wl,-rpath,$HERE
expect verdict true indirect <<<"$FAILS"
