driver compat 12.4 804
driver host 12.0
program starter 'int main() { return !!cuInit(0); }' $FAKE/driver-12.0/libcuda.so.1
expect recorded LD_LIBRARY_PATH=$HERE/compat:$HERE/host $CUDASHIM run -- $HERE/starter
expect $CUDASHIM why --from records <<END
Read 1 record.
Helped by the shim:
  $HERE/starter: 1 process on *
    The usual driver * (error 804), and it got another: $HERE/host/libcuda.so.1.
END
