# each: R in $DRIVERS
driver=$CACHE/driver-$R/lib
compare() {
    { names driver | sed 's/_.*//' | uniq && echo cuNothing; } |
        under LD_LIBRARY_PATH=$driver "$@" $OPENER open lookups=$driver/libcuda.so.1
}
expect compare < <(front_functions | sed 's/_.*//' | uniq)
expect compare --no-preload < <(front_functions | sed 's/_.*//' | uniq)

# NVIDIA's libraries need all that the driver has.
ask() {
    under LD_LIBRARY_PATH=$driver --max-version 11.0 "$@" $OPENER open \
        lookup=cuMemAllocAsync,12000 lookup=cuLibraryLoadData,12000 lookup=cuDeviceGetAttribute,12000
}
for fallback in bridge emulate; do
    expect ask --fallback $fallback <<END
cuMemAllocAsync: */libcuda.so.1
cuLibraryLoadData: */libcuda.so.1
cuDeviceGetAttribute: */libcuda.so.1
END
done
