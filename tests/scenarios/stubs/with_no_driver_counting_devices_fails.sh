expect run $T/linked-12 cuDeviceGetCount,@ cuDeviceGetCount,0 <<END
cuDeviceGetCount: 100 0
cuDeviceGetCount: 1
END
