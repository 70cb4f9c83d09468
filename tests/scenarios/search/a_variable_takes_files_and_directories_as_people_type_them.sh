root=$PWD/root
mkdir -p root/lib64
cp $FAKE/driver-12.4/libcuda.so.1 root/lib64
for value in $root/lib64/libcuda.so.1 $root/lib64 $root $root// " $root " $root$'\r' ::$root: ./root; do
    expect on $LATEST none "CUDASHIM_DRIVER=$value" $T/linked-12 library=0 <<END
12040 *
END
done
