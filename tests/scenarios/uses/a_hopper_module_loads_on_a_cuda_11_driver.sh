expect on 11.0 none $T/host $T/uses/triton-12-nvidia.so <<END
*undefined symbol: cu*
exit: 1
END
expect on 11.0 none $T/host $T/uses/triton-12.so <<END
tensor map: 500
clusters: 500, none
module unloaded
stderr: cudashim: cuTensorMapEncodeTiled *
stderr: cudashim: cuOccupancyMaxActiveClusters *
END
expect on 11.0 none LD_PRELOAD=$SHIM CUDASHIM_LOG=quiet $T/host $T/uses/triton-12-nvidia.so <<END
tensor map: 500
clusters: 500, none
module unloaded
END
