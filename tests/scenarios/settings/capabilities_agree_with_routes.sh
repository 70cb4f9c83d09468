# The fakes answer 7 for every attribute, so 7 is an answer that the shim left alone.
# reports FUNCTION ATTRIBUTE VALUE
reports() {
    expect on $driver $runtime CUDASHIM_FALLBACK=$fallback $T/linked-11 $1,@,$2 <<<"$1: 0 $3"
}

driver=$LATEST runtime=11.0 fallback=bridge
reports cudaDeviceGetAttribute $POOLS 7
reports cuDeviceGetAttribute $POOLS 7
reports cudaDeviceGetAttribute $POOL_HANDLE_TYPES 7
reports cuDeviceGetAttribute $TENSOR_MAPS 7
reports cudaDeviceGetAttribute $MULTIPROCESSORS 7

driver=$LATEST runtime=11.0 fallback=stub
reports cudaDeviceGetAttribute $POOLS 0
reports cuDeviceGetAttribute $POOLS 7
reports cudaDeviceGetAttribute $POOL_HANDLE_TYPES 0
reports cuDeviceGetAttribute $TENSOR_MAPS 7
reports cudaDeviceGetAttribute $MULTIPROCESSORS 7

driver=11.0 runtime=11.8 fallback=bridge
reports cudaDeviceGetAttribute $POOLS 0
reports cuDeviceGetAttribute $POOLS 0
reports cudaDeviceGetAttribute $POOL_HANDLE_TYPES 0
reports cuDeviceGetAttribute $TENSOR_MAPS 0
reports cudaDeviceGetAttribute $MULTIPROCESSORS 7

driver=11.0 runtime=11.0 fallback=emulate
reports cudaDeviceGetAttribute $POOLS 1
reports cuDeviceGetAttribute $POOLS 1
reports cudaDeviceGetAttribute $POOL_HANDLE_TYPES 0
reports cuDeviceGetAttribute $TENSOR_MAPS 0
reports cudaDeviceGetAttribute $MULTIPROCESSORS 7

# A device that does not exist still gets the driver's error.
expect on 11.0 11.0 FAKE_FAIL=cuDeviceGetAttribute:101 $T/linked-11 cuDeviceGetAttribute,@,$POOLS,9 <<END
cuDeviceGetAttribute: 101 0
END
