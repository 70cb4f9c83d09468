for nvcc in 12 13 13.5; do
    asker static-$nvcc $CACHE/nvcc-$nvcc/lib/libcudart_static.a -ldl -lpthread -lrt
done
# too_old PROGRAM DRIVER: both `why` and a site's record have error 35, whichever way it is run.
too_old() {
    machine LD_LIBRARY_PATH=$CACHE/driver-$2/lib
    for options in '' --no-preload '--fallback stub'; do
        expect answer $options ./$1 <<<'0 failed driver-major'
    done
    mkdir records
    expect on_machine LD_PRELOAD=$SHIM CUDASHIM_RECORD=records ./$1 <<<'status 35'
    expect keep 'error 35' $CUDASHIM why --from records <<<"*CUDA ${1:7:2} runtime, and the driver is for CUDA $2 *"
    rm -r records
}
too_old static-12 11.4
too_old static-13 11.4
too_old static-13 12.2
too_old static-13.5 12.9

# Bindings look up the functions of a later major too, and work.
program bindings "void *dlopen(), *dlsym(); int main() {
    int (*look_up)() = dlsym(dlopen(\"libcuda.so.1\", 2), \"cuGetProcAddress_v2\");
    void *found;
    $(names driver 13.0 | sed 's/.*/look_up("&", \&found, 13000, 0L, 0L);/')
    return 0; }" -ldl
expect answer ./bindings <<<'0 not-needed'
