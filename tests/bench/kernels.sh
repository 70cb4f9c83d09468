#!/bin/bash
# kernels.sh BUILD CACHE JITLINK PTXAS: PTX from the newest nvcc under `cudashim run`, against the same source from
# the nvcc of CUDA 13.0 with no shim. The driver must be 13.0.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"
set -eo pipefail
cd "$T/kernels"
RUN=("$B/bin/cudashim" run --)

export CUDASHIM_JITLINK=$3 CUDASHIM_PTXAS=$4

# microseconds CACHE COMMAND...
microseconds() {
    local start=${EPOCHREALTIME/[.,]/}
    CUDA_CACHE_PATH=$OUT/cache-$1 "${@:2}" >/dev/null || return
    echo $((${EPOCHREALTIME/[.,]/} - start))
}

# measure RUN NEW OWN: a line for each remedy, beside the baseline.
measure() {
    local own remedy
    own=$(microseconds own "$3")
    for remedy in ptxas nvjitlink lower; do
        echo "$remedy, $1 $(CUDASHIM_REPAIR=$remedy microseconds $remedy "${RUN[@]}" "$2") $own"
    done
}

# compare TITLE NEW OWN
compare() {
    local kind
    for _ in {1..3}; do
        rm -rf "$OUT"/cache-{ptxas,nvjitlink,lower,own}
        for run in first second second; do measure $run "$2" "$3"; done
    done >"$OUT/times"
    for kind in {ptxas,nvjitlink,lower}', '{first,second}; do
        sed -n "s/^$kind //p" "$OUT/times" | summarise "newer PTX, $1, $kind run" us
    done
}

compare 'one kernel' new/answer-default own/answer
compare 'a large image' new/large_image own/large_image
compare '100 images' new/hundred own/hundred
export CUDA_CACHE_PATH=$OUT/cache-own
for _ in {1..5}; do
    echo "$("${RUN[@]}" new/sort launches) $(own/sort launches)"
done | summarise 'newer PTX, a launch' ns

for work in product pow sort; do
    native=$(new/timed-native $work)
    for remedy in ptxas nvjitlink lower; do
        echo "$(CUDASHIM_REPAIR=$remedy "${RUN[@]}" new/timed $work) $native" | summarise "kernel time, $work, $remedy" us
    done
done

sed 's/^.version .*/.version 9.0/' new/nvrtc.ptx >"$OUT/own.ptx"
for count in 10000 30000; do
    echo "$(on "$TOOLKIT_13" ./many_libraries-13 new/nvrtc.ptx $count)" \
        "$(on "$TOOLKIT_13" ./many_libraries-13-nvidia "$OUT/own.ptx" $count)" |
        summarise "unloading $count repaired libraries" us
done
