name=libcudart-41118559.so.12
cp $CACHE/cuda-12.1/lib/libcudart.so.12 $name
cp $T/nvidia-12.so plugin.so
$PATCHELF --set-soname $name $name
$PATCHELF --replace-needed libcudart.so.12 $name plugin.so
$PATCHELF --set-rpath $PWD plugin.so
expect on $LATEST 12.9 LD_PRELOAD=$SHIM $T/host ./plugin.so cudaRuntimeGetVersion,@ library=12 <<END
cudaRuntimeGetVersion: 0 12010
12010 $PWD/$name
END
