hints_of_major() {
    on $LATEST $1.0 FAKE_TRACE=5 $T/uses/vtkm-$1 managed >calls || true
    grep -E 'Advise|Prefetch' calls
}

# 12 takes a device.
expect hints_of_major 12 <<END
runtime 12.0: cudaMemAdvise(4096 1024 3 0 *)
runtime 12.0: cudaMemPrefetchAsync(4096 1024 0 2 *)
END
# 13 takes a location, with its type in the low half, and flags.
expect hints_of_major 13 <<END
runtime 13.0: cudaMemAdvise(4096 1024 3 1 *)
runtime 13.0: cudaMemPrefetchAsync(4096 1024 1 0 2)
END
