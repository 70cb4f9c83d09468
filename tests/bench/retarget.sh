#!/bin/bash
# retarget.sh BUILD: a Thrust sort for compute_120, retargeted, against its build for compute_90 with no
# shim. The compiler's cache is warm for both.
set -euo pipefail
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"
retargeted=("$1/bin/cudashim" run --retarget -- "$1/tests/kernels/own/sort-ptx120")
native=$1/tests/kernels/own/sort-ptx90

microseconds() {
    local start=${EPOCHREALTIME/[.,]/}
    "$@" >/dev/null
    echo $((${EPOCHREALTIME/[.,]/} - start))
}

"${retargeted[@]}" >/dev/null
"$native" >/dev/null
for _ in {1..15}; do
    echo "$(microseconds "${retargeted[@]}") $(microseconds "$native")"
done | summarise "a retargeted sort, second run" us
for _ in {1..5}; do
    echo "$("${retargeted[@]}" launches) $("$native" launches)"
done | summarise "a launch after that" ns
