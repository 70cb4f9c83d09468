#!/bin/bash
# kernels.sh BUILD CACHE: PTX from the newest nvcc under `cudashim run`, against the same source from
# the nvcc of CUDA 13.0 with no shim. The driver must be 13.0.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"
set -eo pipefail
cd "$T/kernels"
RUN=("$B/bin/cudashim" run --)

# microseconds CACHE COMMAND...
microseconds() {
    local start=${EPOCHREALTIME/[.,]/}
    CUDA_CACHE_PATH=$OUT/cache-$1 "${@:2}" >/dev/null || return
    echo $((${EPOCHREALTIME/[.,]/} - start))
}

# compare TITLE NEW OWN
compare() {
    for _ in {1..7}; do
        rm -rf "$OUT"/cache-{new,own}
        for run in first second; do
            echo "$run $(microseconds new "${RUN[@]}" "$2") $(microseconds own "$3")"
        done
    done >"$OUT/times"
    for run in first second; do
        sed -n "s/^$run //p" "$OUT/times" | summarise "newer PTX, $1, $run run" us
    done
}

compare 'one kernel' new/answer-default own/answer
compare Thrust new/sort own/sort
for _ in {1..7}; do
    echo "$("${RUN[@]}" new/sort launches) $(own/sort launches)"
done | summarise 'newer PTX, a launch' ns
