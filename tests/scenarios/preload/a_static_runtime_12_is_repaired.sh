image newer.fatbin cubin:75 ptx:75:9.5:zstd
real=$(realpath $FAKE/driver-13.0)/libcuda.so.1

expect strict 13.0 none STRICT_QUIET=1 $T/static_12 newer.fatbin <<END
$real: 222
exit: 1
END
expect alone 13.0 STRICT_QUIET=1 $T/static_12 newer.fatbin <<<"$real: 0"
expect alone 13.0 STRICT_QUIET=1 $T/static_12 newer.fatbin $real <<<"$real: 0"
expect alone 13.0 STRICT_QUIET=1 CUDASHIM_FALLBACK=stub $T/static_12 newer.fatbin <<END
$real: 222
exit: 1
END

# A profiler that answers dlsym itself sees the repaired image, in either order.
$LINK -D_GNU_SOURCE -shared -fPIC -o tool.so $ROOT/tests/run/dlsym_tool.c -DCHAINS -ldl
for preload in $SHIM:./tool.so ./tool.so:$SHIM; do
    PRELOAD=$preload expect strict 13.0 none STRICT_QUIET=1 $T/static_12 newer.fatbin <<END
the tool sees a load
$real: 0
END
done
