program plain $HERE/forks_in_a_walk.c
program with-cuda $HERE/forks_in_a_walk.c $WITH_NVIDIA

calls() {
    expect on 12.4 12.4 "$@" cuDriverGetVersion,@ cudaRuntimeGetVersion,@ cudaFree <<END
cuDriverGetVersion: 0 12040
cudaRuntimeGetVersion: 0 12040
cudaFree: 0
END
}
calls LD_PRELOAD=$SHIM ./with-cuda $T/linked-12.so
calls ./with-cuda $T/linked-12.so
calls ./with-cuda $T/static-12.so
calls LD_PRELOAD=$SHIM ./plain $T/nvidia-12.so
