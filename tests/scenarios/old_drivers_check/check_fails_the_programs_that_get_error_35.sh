# each: DRIVER in $OLD_DRIVERS
# NVIDIA's own runtime, on NVIDIA's own driver, says what check must say.
echo 'int cudaGetDeviceCount(int *); int main(void) { return cudaGetDeviceCount(&(int){0}); }' >count.c
for major in $MAJORS; do
    toolkit=TOOLKIT_$major soname=SONAME_$major
    runtime=$CACHE/cuda-${!toolkit}/lib
    path=LD_LIBRARY_PATH=$CACHE/driver-$DRIVER/lib:$runtime
    $LINK -o count count.c $runtime/${!soname}

    error=0
    run $path ./count || error=$?
    expect run $path $CUDASHIM check -v count <<END
**
LIBRARY * NEEDS  HAS *
driver * $major.0   $DRIVER *
**
exit: $((error == 35 ? 1 : 0))
END
done
