# each: STACK in thread signal signal-among-threads
driver=$FAKE/driver-12.4/libcuda.so.1 runtime=$FAKE/runtime-12.4/libcudart.so.12
build() {
    $LINK -D_GNU_SOURCE -fPIC -o $1 ${SCENARIO_FILE%/*}/small_stack.c "${@:2}" -ldl -lpthread
}
fits() {
    expect on 12.4 12.4 "$@" $STACK <<<'12040 12040'
}

build nvidia $runtime $driver
build nvidia.so -shared $runtime $driver
build linked -L$B/lib -Wl,-rpath,$B/lib -lcudashim12
build embedded $B/lib/libcudashim12.a -Wl,--no-as-needed $runtime $driver

fits ./nvidia
fits ./linked
fits ./embedded
fits LD_PRELOAD=$SHIM ./nvidia
fits LD_PRELOAD=$SHIM $T/host ./nvidia.so
fits LD_PRELOAD=$SHIM CUDASHIM_DRIVER=$driver CUDASHIM_RUNTIME=$runtime ./nvidia
fits LD_PRELOAD=$SHIM CUDASHIM_DRIVER=$driver CUDASHIM_RUNTIME=$runtime $T/host ./nvidia.so
# On a thread there is room to open the libraries too.
[[ $STACK != thread ]] || fits CUDASHIM_LOAD=lazy CUDASHIM_LOG=quiet ./linked
