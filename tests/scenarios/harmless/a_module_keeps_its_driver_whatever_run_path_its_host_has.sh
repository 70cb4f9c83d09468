driver hosts 13.0
driver modules 12.0
cp $T/nvidia-12.so module.so
$PATCHELF --set-rpath $HERE/modules:$FAKE/runtime-12.0 module.so
for tags in --disable-new-dtags --enable-new-dtags; do
    $LINK -o host $ROOT/tests/programs/host.c -ldl -Wl,$tags,-rpath,$HERE/hosts
    expect under ./host ./module.so library=0 <<<"12000 $HERE/modules/libcuda.so.1"
done
