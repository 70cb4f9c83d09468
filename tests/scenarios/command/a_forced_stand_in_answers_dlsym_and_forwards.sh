ask_the_driver() {
    on 11.0 none FAKE_TRACE=0 $CUDASHIM run --log quiet "$@" $T/host $T/static-11.so \
        dlopen=libcuda.so.1 cuMemFree_v2 cuGraphInstantiateWithFlags
}
expect ask_the_driver <<END
driver 11.0: cuMemFree_v2()
cuMemFree_v2: 0
cuGraphInstantiateWithFlags: not found
END
expect ask_the_driver --stand-in Driver <<END
driver 11.0: cuMemFree_v2()
cuMemFree_v2: 0
cuGraphInstantiateWithFlags: 500
END
