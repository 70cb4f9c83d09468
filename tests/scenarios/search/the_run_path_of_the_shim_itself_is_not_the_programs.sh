# conda gives every library one.
cp $SHIM copy.so
$PATCHELF --force-rpath --set-rpath $FAKE/runtime-12.1 copy.so
expect on none 12.9 LD_PRELOAD=$PWD/copy.so $T/linked-12 library=12 <<END
12090 *
END
