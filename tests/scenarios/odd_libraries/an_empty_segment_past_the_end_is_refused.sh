# The loader would map it, and the process would die of SIGBUS. The stack's header becomes that segment.
cp $FAKE/runtime-12.4/libcudart.so.12 bad
index=$(readelf -lW bad | awk '$2 ~ /^0x/ { if ($1 == "GNU_STACK") print seen; seen++ }')
header=$((64 + 56 * index))
overwrite bad $header '\x01\0\0\0'       # p_type = PT_LOAD
overwrite bad $((header + 8)) '\0\0\0\x10' # p_offset = 256 MB
expect run CUDASHIM_RUNTIME=$PWD/bad $T/linked-12 cudaGetDeviceCount,@ <<END
cudaGetDeviceCount: 100 0
stderr: cudashim: CUDASHIM_RUNTIME: $PWD/bad is a truncated or damaged ELF file
END
