PY=$CACHE/trials/bin/python
check_with $PY -m cudashim
machine LD_LIBRARY_PATH=$REAL_DRIVER
is_fine "$PY -c 'import cupy, numba, pycuda.driver'" -m cupy -m numba -m pycuda.driver
# The environment also has bindings for CUDA 12, and only the libraries of CUDA 11.
expect keep '^It|absent' checked --fail-on doubt $CACHE/trials/lib/python3.12/site-packages <<END
It starts here, *
Note: *absent: *libnvrtc.so.12*
END

machine_adds LD_PRELOAD=$(real_runtime 11.0)
is_broken old-library 'undefined symbol' "$PY -c 'import cupy'" -m cupy
machine
is_broken missing-library libcuda.so.1 "$PY -c 'import pycuda.driver'" -m pycuda.driver
