ask_the_driver() {
    on 11.0 none FAKE_TRACE=0 $CUDASHIM run "$@" --fallback emulate --max-version 11.0 \
        $T/host $T/static-11.so dlopen=libcuda.so.1 cuGraphInstantiateWithFlags
}
expect ask_the_driver <<END
cuGraphInstantiateWithFlags: not found
END
expect ask_the_driver --stand-in Driver <<END
driver 11.0: cuGraphInstantiate_v2()
cuGraphInstantiateWithFlags: 0
END
