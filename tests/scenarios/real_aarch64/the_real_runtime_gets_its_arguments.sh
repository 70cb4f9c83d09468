# NVIDIA's runtime for aarch64, under qemu. cudaCreateChannelDesc returns its struct through x8.
expect run LD_LIBRARY_PATH=$CACHE/aarch64-12.3/lib \
    $T/linked-12 library=12 cudaGetDeviceCount,@ no-cuda <<END
12030 *
cudaGetDeviceCount: 35 *
**
$STRUCTS_INTACT
END
expect $PYTHON -B $ROOT/scripts/symbols.py check $ROOT/symbols.list $CACHE/aarch64-12.3 <<END
*: CUDA 12.3 runtime, * as listed
END
