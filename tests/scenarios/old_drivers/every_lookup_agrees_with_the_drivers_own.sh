# each: D in $OLD_DRIVERS_WITH_LOOKUP
expect run FACADE_DRIVER=$CACHE/driver-$D/lib/libcuda.so.1 CUDASHIM_DRIVER=$T/facade/no-lookup-$D \
    $T/lookups $(number $D) <<END
* lookups agree
END
