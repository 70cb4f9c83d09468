# The facade hides the driver's own cuGetProcAddress, so the shim answers from symbols.list.
# each: R in $DRIVERS
run FACADE_DRIVER=$CACHE/driver-$R/lib/libcuda.so.1 CUDASHIM_DRIVER=$T/facade/no-lookup-$R \
    $T/lookups >result || fail "$(<result)"
expect cat result <<<'* lookups agree'
expect test $(cut -d' ' -f1 result) -gt $(names driver $R | wc -l)
