# The program is compiled with the headers of 11.8, and calls functions that came in 11.2.
driver=$CACHE/driver-11.0/lib
old=LD_LIBRARY_PATH=$driver:$CACHE/cuda-11.0/lib
expect run $old $T/uses/rmm-11-nvidia <<END
stderr: *: undefined symbol: cuda*
exit: 127
END

# It gets as far as on the runtime that it was built for: with no GPU, to the news that there is none.
run LD_LIBRARY_PATH=$driver:$CACHE/cuda-$TOOLKIT_11/lib $T/uses/rmm-11-nvidia >wanted
expect grep -cE '^(total|skipped)' wanted <<<1
expect run $old $T/uses/rmm-11 <wanted
expect run $old LD_PRELOAD=$SHIM $T/uses/rmm-11-nvidia <wanted
expect run $old $CUDASHIM run -- $T/uses/rmm-11-nvidia <wanted

expect run $old $T/linked-11 library=0 library=11 route=cudaMallocAsync <<END
11000 $driver/libcuda.so.1
11000 $CACHE/cuda-11.0/lib/libcudart.so.11.0
stub
END
