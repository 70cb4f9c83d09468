# module FILE FLAG...
module() {
    new_nvcc -shared -Xcompiler -fPIC -o $1 $ROOT/tests/kernels/answer.cu "${@:2}"
}
module plain.so -cudart=shared
module linked.so -cudart=none -L$B/lib -lcudashim13 -Xlinker -rpath,$B/lib
module embedded.so -cudart=none $B/lib/libcudashim13.a -ldl -lpthread -Xlinker --gc-sections,-s
gate() {
    checked --runtime 13.0 --arch 90 "$@"
}
expect gate --driver 13.0 plain.so <<<$'It cannot run * as it is, but it can under the shim.**\nexit: 1'
for file in linked.so embedded.so; do
    expect gate --driver 13.0 $file <<<'It can run *, through the shim that it already uses.**'
    expect gate --driver 12.0 $file <<<$'It cannot run **error 35**\nexit: 1'
done

# With the shim inside, a module has no import that shows its major.
library host.so 'int count() { int devices; return cudaGetDeviceCount(&devices); }' \
    $B/lib/libcudashim13.a -ldl -lpthread -Wl,--gc-sections,-s
expect causes --driver 12.0 host.so <<<'driver-major: False'
expect causes --driver 13.0 host.so <<<True

# The shim opens the runtime, and that the driver, as certainly as a file that links them.
machine LD_LIBRARY_PATH=$FAKE/runtime-$NEWEST_13
expect causes --driver 13.0 --arch 107 linked.so <<<'unsupported-gpu:sm_107 False'

# A runtime that is linked before the shim takes the kernels to the driver by itself.
module beaten.so -cudart=shared -Xlinker --no-as-needed,-l:libcudart.so.13,$SHIM,-rpath,$B/lib \
    -Xlinker -rpath,$CACHE/nvcc-$NEW_NVCC_RELEASE/lib
expect causes --driver 13.0 --arch 90 beaten.so <<<'newer-ptx:sm_90 False'
