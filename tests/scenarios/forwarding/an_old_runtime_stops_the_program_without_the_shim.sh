expect on $LATEST 11.0 $T/nvidia-11 <<END
stderr: *symbol* cuda*, version libcudart.so.11.0*
exit: 127
END
expect on $LATEST 11.0 LD_PRELOAD=$SHIM $T/nvidia-11 cudaFree <<END
cudaFree: 0
END
