expect run $T/linked-12 cuInit dlopen=$DRIVER dlsym cuDeviceGet <<END
cuInit: 100
cuDeviceGet: 0
END
