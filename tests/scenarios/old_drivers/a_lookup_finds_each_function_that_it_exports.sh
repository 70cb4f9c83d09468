# each: D in $LISTED_OLD_DRIVERS
# Through cuGetProcAddress_v2, which the shim supplies where the driver has none.
driver=$CACHE/driver-$D/lib
exports $driver/libcuda.so.1 >exported
awk 'NR == FNR { exported[$1]; next }
    $1 in exported && $1 !~ /^cuGetProcAddress/ && match($0, /lookup=[0-9]+/) {
        split($1, parts, "_")
        version = substr($0, RSTART + 7, RLENGTH - 7)
        print "lookup=" parts[1] "," version "," ($1 ~ /_pt/ ? 2 : 1) >"lookups"
        print parts[1] " at " version ": 0, " $1 >"wanted"
    }' exported $ROOT/symbols.list
run LD_LIBRARY_PATH=$driver $T/linked-11 $(<lookups) | sed 's/ in .*//' >got
expect diff wanted got

expect run LD_LIBRARY_PATH=$driver $T/linked-11 lookup=cuCheckpointProcessLock,$(number $D),0 <<END
cuCheckpointProcessLock at *: 0, not found
END

# A program that was built for a later release asks with that release's version.
expect run LD_LIBRARY_PATH=$driver CUDASHIM_FALLBACK=emulate $T/linked-11 lookup=cuMemCreate,12080,0 <<END
cuMemCreate at 12080: 0, cuMemCreate in libcuda.so.1
END
