# As when a package that was imported earlier has loaded its own runtime.
cat >program.py <<END
import ctypes
ctypes.CDLL("$CACHE/cuda-11.0/lib/libcudart.so.11.0")
import cupy
print("imported", cupy.cuda.is_available())
END
export LD_LIBRARY_PATH=$REAL_DRIVER

expect merged $CACHE/trials/bin/python program.py <<END
**undefined symbol: cuda*, version libcudart.so.11.0**
exit: 1
END
expect $CUDASHIM run -- $CACHE/trials/bin/python program.py <<END
imported False
END

export LD_PRELOAD=$CACHE/cuda-11.0/lib/libcudart.so.11.0
expect $CUDASHIM check -v $CACHE/trials/lib/python3.12/site-packages/cupy_backends/cuda/api/runtime.*.so <<END
**
  - *cupy_backends/cuda/api/runtime.*.so* needs cuda*, which $CACHE/cuda-11.0/lib/libcudart.so.11.0 (CUDA 11.0) lacks. * hides */trials/lib/libcudart.so.11.0, *
**
cudaMallocAsync * 11.2   missing         bridged *
**
exit: 1
END
