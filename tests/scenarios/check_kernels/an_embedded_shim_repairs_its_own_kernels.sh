new_nvcc -cudart=none -DPROGRAM -o embedded $ROOT/tests/kernels/answer.cu $B/lib/libcudashim13.a -ldl -lpthread
expect checked --driver 13.0 --arch 90 --fail-on stub embedded <<END
It can run with driver 13.0 and sm_90, through the shim that it already uses.
**
END
