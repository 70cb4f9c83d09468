copy=$PWD/libcudart-41118559.so.12
cp $FAKE/runtime-12.1/libcudart.so.12 $copy
expect on $LATEST 12.9 CUDASHIM_LOAD=lazy $T/linked-12 dlopen=$copy library=12 <<END
12010 $copy
END
