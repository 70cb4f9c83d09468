# each: R in $DRIVERS
expect diff <(exports $CACHE/driver-$R/lib/libcuda.so.1 | grep '^cu[A-Z]') <(names driver $R)
