node old 11.0
node middle 12.0
node new 13.0
# cured_everywhere: each node's own driver, with no name that it lacks, and every cure.
cured_everywhere() {
    for name in middle new; do
        expect job $name $T/static_12 newer.fatbin <<<"$HERE/$name/libcuda.so.1: 0"
        expect job $name $T/static_12 newer.fatbin libcuda.so <<<"$HERE/$name/libcuda.so.1: 0"
    done
    expect job old $T/static_11 newer.fatbin <<<'launch: 0'
    expect job old $OPENER open sym=cuGetProcAddress sym=cuMemAllocAsync sym=cuLaunchKernel <<END
cuGetProcAddress: none
cuMemAllocAsync: none
cuLaunchKernel: $HERE/old/libcuda.so.1
END
    expect job old /usr/bin/env CUDASHIM_FALLBACK=emulate $OPENER open sym=cuMemAllocAsync <<<"cuMemAllocAsync: $REAL_SHIM"
}

# From a login node with no driver, where a program finds none.
submit
cured_everywhere
expect run /bin/sh -c ". ./variables; $OPENER open=libcuda.so.1" <<<$'cannot open libcuda.so.1\nexit: 1'
expect job new $CUDASHIM run /bin/sh -c 'echo "$LD_LIBRARY_PATH"' <<<"$HERE/new"

# From one whose driver the other nodes lack.
node login 12.4
submit LD_LIBRARY_PATH=$HERE/login
rm -r login
cured_everywhere
