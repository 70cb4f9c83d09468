user program cudaFree $(real_runtime 12.4)
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-12.0/lib
is_fine ./program program

machine LD_LIBRARY_PATH=$REAL_DRIVER
is_broken missing-library 'cannot open shared object' ./program program
advises "$CUDASHIM install libcudart.so.12 && $CUDASHIM run -- ./program" "$CUDASHIM run -- ./program"

machine_adds CUDA_HOME=$CACHE/cuda-12.1
is_broken off-path 'cannot open shared object' ./program program
advises "LD_LIBRARY_PATH=$CACHE/cuda-12.1/lib:* ./program" "$CUDASHIM run -- ./program"

# The machine has another major.
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-13.0/lib
is_broken missing-library 'cannot open shared object' ./program program
expect checked program <<END
**What is here is libcudart.so.13, which cannot take its place.
**a build of program for CUDA 13, **
exit: 1
END

# A link gives one major the name of another.
mkdir linked
ln -s $(real_runtime 13.0) linked/libcudart.so.12
machine LD_LIBRARY_PATH=$REAL_DRIVER:$HERE/linked:$CACHE/cuda-12.0/lib
is_broken wrong-library 'not found (required by' ./program program
advises "LD_LIBRARY_PATH=$CACHE/cuda-12.0/lib:* ./program"
