machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$FAKE/runtime-12.4
library app/lib/libbase.so 'int base() {}'
library libamdhip64.so.6 'int hipInit() {}'
user app/lib/cuda/libback-cuda.so 'base cudaFree' app/lib/libbase.so $FAKE/runtime-12.4/libcudart.so.12
user app/lib/rocm/libback-hip.so 'base hipInit' app/lib/libbase.so libamdhip64.so.6
program app/host 'void *dlopen();
    int main() { return !dlopen("app/lib/libbase.so", 2) || !dlopen("app/lib/cuda/libback-cuda.so", 2); }' -ldl
is_fine app/host app
is_fine app/host app/lib

# One that is named must load.
is_foretold missing-library libamdhip64 'LD_PRELOAD=app/lib/libbase.so:app/lib/rocm/libback-hip.so app/host' \
    app/lib/rocm/libback-hip.so
