# Like the rest of this suite, it needs the real allocator: no sanitizer, valgrind or qemu.
for allocations in {0..40}; do
    on $LATEST none CUDASHIM_LOAD=lazy $T/faults none $allocations
done >statuses 2>log
expect sort -u statuses <<END
0
500
END
expect head -1 log <<END
cudashim: the search for the CUDA driver ran out of memory
END
expect test $(grep -c 'returns CUDA_ERROR_NOT_FOUND' log) -ge 3
