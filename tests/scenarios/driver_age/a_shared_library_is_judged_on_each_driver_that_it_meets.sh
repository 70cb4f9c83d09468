source $ROOT/tests/support/libraries.bash
library_calling common.so cudaFree $FAKE/runtime-12.0/libcudart.so.12
for driver in 12.0 11.8; do
    library_calling with-$driver.so '' -L. -l:common.so -Wl,--disable-new-dtags,-rpath,$PWD:$FAKE/driver-$driver
done

expect on none 12.0 $CUDASHIM check -v with-12.0.so with-11.8.so <<END
**
cudaFree * driver-too-old *
**
exit: 1
END
