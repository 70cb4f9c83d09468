library new.so 'cuFutureCall cudaDeviceReset' $FAKE/driver-11.0/libcuda.so.1 $RUNTIME_11
expect on $LATEST 11.8 $CUDASHIM check -v new.so <<END
**newer than this shim**
cuFutureCall * driver * ? * missing * unknown *
**
exit: 1
END
