library new.so 'cuFutureCall cudaDeviceReset' $FAKE/driver-11.0/libcuda.so.1 $RUNTIME_11
expect on $LATEST 11.8 $CUDASHIM check new.so <<END
**
cuFutureCall * driver * ? * missing * unknown *
**newer than this shim**
exit: 1
END
