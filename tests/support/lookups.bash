# shellcheck shell=bash
# differs_from_the_driver RELEASE: under emulation, the names whose lookup is not that real driver's
# own answer at some version up to the next major, though the shim does not supply them.
differs_from_the_driver() {
    local driver=$CACHE/driver-$1/lib/libcuda.so.1
    run FACADE_DRIVER="$driver" CUDASHIM_DRIVER="$driver" CUDASHIM_FALLBACK=emulate "$T/lookups" \
        $((${LATEST%.*} * 1000 + 1000)) >compared
    awk -v listed="$(number "$LATEST")" 'NR == FNR { if (/ (emulate|bridge=own) /) supplied[$1]; next }
        / lookups agree$/ { agreed = $1; next }
        !($1 in supplied) || $2 > listed { print }
        END { if (!agreed) print "nothing was compared" }' "$ROOT/symbols.list" compared
}
