# each: WAY in --log=warn --no-preload
driver 11.0 11.0
driver 11.4 11.4

expect under LD_LIBRARY_PATH=$HERE/11.0 $WAY $OPENER open sym=cuMemAllocAsync <<END
cuMemAllocAsync: none
END
# Runtimes find functions with dlsym where the driver has no lookup.
expect under LD_LIBRARY_PATH=$HERE/11.0 FAKE_TRACE=0 --fallback emulate $WAY $OPENER open \
    sym=cuGetProcAddress sym=cuMemPoolSetAccess sym=cuLaunchKernel sym=cuMemFree_v2 \
    sym=cuGraphInstantiateWithFlags call=1 <<END
cuGetProcAddress: none
cuMemPoolSetAccess: none
cuLaunchKernel: $HERE/11.0/libcuda.so.1
cuMemFree_v2: $(in_shim_or_front 11.0-emulate)
cuGraphInstantiateWithFlags: $(in_shim_or_front 11.0-emulate)
driver 11.0: cuGraphInstantiate_v2()
status 0
END

look_up() {
    under LD_LIBRARY_PATH=$HERE/11.4 "$@" $WAY $OPENER open lookup=cuLaunchKernelEx,11060 \
        lookup=cuMemAllocAsync,11020 lookup=cuMemFree,11020 lookup=cuTensorMapEncodeTiled,12000
}
expect look_up --fallback emulate <<END
cuLaunchKernelEx: $REAL_SHIM
cuMemAllocAsync: $HERE/11.4/libcuda.so.1
cuMemFree: $HERE/11.4/libcuda.so.1
cuTensorMapEncodeTiled: none
END
expect keep KernelEx look_up <<<'cuLaunchKernelEx: none'
