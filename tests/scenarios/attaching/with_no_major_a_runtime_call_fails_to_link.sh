link_call cuCtxSynchronize $B/lib/cudashim/link/0.so
expect on $LATEST none ./main

expect link_call cudaDeviceReset $B/lib/cudashim/link/0.so <<END
stderr: **undefined*cudaDeviceReset**
exit: 1
END
