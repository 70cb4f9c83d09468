# each: M in $MAJORS
driver=$B/lib/cudashim/driver runtime=$B/lib/cudashim/runtime-$M
expect run LD_LIBRARY_PATH=$driver:$runtime \
    $T/nvidia-$M cuInit cudaGetDeviceCount,@ dlopen=libcuda.so cuInit <<END
cuInit: 100
cudaGetDeviceCount: 100 0
cuInit: 100
END

expect diff <(exports $runtime/$SONAME) <(names $M)
expect diff <(exports $driver/libcuda.so.1) <(names driver)
expect ls $runtime <<END
$SONAME
END
expect readlink $runtime/$SONAME <<END
../stand-in/$M.so
END
