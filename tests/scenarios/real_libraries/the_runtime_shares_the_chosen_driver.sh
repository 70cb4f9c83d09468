expect run CUDASHIM_DRIVER=$REAL_DRIVER CUDASHIM_RUNTIME=$CACHE/cuda-12.0 CUDASHIM_LOAD=lazy \
    $T/linked-12 cudaDriverGetVersion,@ <<END
cudaDriverGetVersion: 0 $(number $NEWEST_DRIVER)
END
