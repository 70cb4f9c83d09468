driver machine 13.0
mkdir stubs
cp $CACHE/link-stub-13.0/lib/libcuda.so.1 stubs/libcuda.so
for path in $HERE/machine $HERE/stubs:$HERE/machine $HERE/machine:$HERE/stubs; do
    for fallback in bridge stub; do
        expect under LD_LIBRARY_PATH=$path --fallback $fallback $OPENER open=libcuda.so start <<END
$HERE/machine/libcuda.so.1: 0
END
    done
done
