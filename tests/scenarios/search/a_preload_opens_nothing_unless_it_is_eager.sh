expect on $LATEST 12.9 LD_PRELOAD=$SHIM CUDASHIM_LOG=info $T/host $T/static-12.so loaded
# An eager shim also opens the decompressors, where the machine has them.
expect drop 'libzstd|liblz4' merged on $LATEST 12.9 LD_PRELOAD=$SHIM CUDASHIM_LOAD=eager CUDASHIM_LOG=info $T/host <<END
cudashim: the CUDA driver is */libcuda.so.1 (LD_LIBRARY_PATH)
END
