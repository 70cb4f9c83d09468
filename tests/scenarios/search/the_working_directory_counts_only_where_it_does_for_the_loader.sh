mkdir lib
cp $FAKE/driver-$LATEST/libcuda.so.1 $FAKE/runtime-12.9/libcudart.so.12 .
cp libcudart.so.12 lib
expect run LD_LIBRARY_PATH= CONDA_PREFIX= CUDA_HOME=. $T/linked-12 loaded
expect run CUDASHIM_DRIVER=libcuda.so.1 $T/linked-12 loaded <<END
stderr: * is a bare name; *
END
for path in . ./ : absent: ':absent'; do
    expect run LD_LIBRARY_PATH=$path $T/linked-12 loaded <<END
./libcuda.so.1
./libcudart.so.12
END
done
