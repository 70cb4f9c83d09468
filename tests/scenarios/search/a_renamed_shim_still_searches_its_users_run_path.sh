# auditwheel renames the shim and the references to it.
mkdir own
cp $FAKE/runtime-12.2/libcudart.so.12 $FAKE/driver-12.2/libcuda.so.1 own
for name in libcudashim-1a2b3c4d.so.1 libother.so; do
    cp $SHIM $name
    $PATCHELF --set-soname $name $name
    cp $T/linked-12.so plugin.so
    $PATCHELF --replace-needed libcudashim.so.1 $name plugin.so
    $PATCHELF --set-rpath '$ORIGIN:$ORIGIN/own' plugin.so
    expect run $T/host ./plugin.so library=12 library=0 <<END
12020 */own/libcudart.so.12
12020 */own/libcuda.so.1
END
done
