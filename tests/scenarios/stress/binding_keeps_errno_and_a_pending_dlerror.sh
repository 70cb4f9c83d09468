expect on $LATEST none $T/faults dlerror <<END
0 dlerror
END

# Each write to the log fails, and so sets errno. The probe would add "and errno changed".
with_full_log() {
    "$@" 2>/dev/full
}
expect with_full_log on 11.0 11.0 PROBE_ERRNO=1 CUDASHIM_LOAD=lazy CUDASHIM_LOG=info \
    $T/linked-11 cudaFree cudaGraphUpload cuInit <<END
cudaFree: 0
cudaGraphUpload: 801
cuInit: 0
END
