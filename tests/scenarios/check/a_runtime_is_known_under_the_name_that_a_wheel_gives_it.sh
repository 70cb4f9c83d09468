name=libcudart-1a2b.so.11.1.74
cp $FAKE/runtime-11.1/libcudart.so.11.0 $name
library user.so cudaMallocAsync $RUNTIME_11 -Wl,-rpath,'$ORIGIN'
$PATCHELF --replace-needed libcudart.so.11.0 $name user.so
expect on $LATEST none $CUDASHIM check -v user.so <<END
**
11 runtime  11.2   11.1   ./$name
**
cudaMallocAsync * missing * bridged *
**
exit: 1
END
