expect on $LATEST 12.9 LD_PRELOAD=$SHIM CUDASHIM_LOG=info $T/host $T/static-12.so loaded
expect on $LATEST 12.9 LD_PRELOAD=$SHIM CUDASHIM_LOAD=eager CUDASHIM_LOG=info $T/host <<END
stderr: cudashim: the CUDA driver is */libcuda.so.1 (LD_LIBRARY_PATH)
END
