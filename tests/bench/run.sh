#!/bin/bash
# run.sh BUILD CACHE PYTORCH: each figure beside its baseline. valgrind counts the instructions.
set -euo pipefail
B=$(realpath "$1") CACHE=$(realpath "$2") PYTORCH=$3
T=$B/tests SHIM=$B/lib/libcudashim.so.1 CALLS=$B/tests/bench/calls-12
# shellcheck source=/dev/null
. "$T/releases.sh"
export LD_LIBRARY_PATH=$CACHE/driver-$NEWEST_DRIVER/lib:$CACHE/cuda-$TOOLKIT_12/lib CUDA_VISIBLE_DEVICES=-1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# instructions PRELOAD PROGRAM...
instructions() {
    LD_PRELOAD=$1 valgrind --tool=lackey "${@:2}" 2>&1 | awk '/guest instrs:/ { gsub(",", ""); print $NF }'
}

per_call() {
    echo $((($(instructions "$@" 200000) - $(instructions "$@" 100000) + 50000) / 100000))
}

# ratio TITLE TARGET OWN BASELINE
ratio() {
    awk -v title="$1" -v target="$2" -v own="$3" -v baseline="$4" 'BEGIN {
        printf "%-46s %9s against %9s, ratio %.3f, %s the target of %s\n", title, own, baseline,
            own / baseline, own / baseline <= target ? "within" : "OVER", target }'
}

for call in driver runtime; do
    direct=$(per_call "" "$CALLS-nvidia" $call)
    printf '%-46s %9d direct; linked %+d, preloaded %+d, archive %+d\n' "instructions in a $call call" "$direct" \
        $(($(per_call "" "$CALLS" $call) - direct)) $(($(per_call "$SHIM" "$CALLS-nvidia" $call) - direct)) \
        $(($(per_call "" "$CALLS-static" $call) - direct))
done
# Any preload makes glibc's search one object longer, so the baseline has an empty one.
for call in next handle; do
    printf '%-46s %+9d\n' "instructions added to dlsym, by $call" \
        $(($(per_call "$SHIM" "$CALLS-nvidia" $call) - $(per_call "$T/empty.so" "$CALLS-nvidia" $call)))
done
ratio "instructions, idle preload against an empty one" 1.25 \
    "$(LD_LIBRARY_PATH='' instructions "$SHIM" "$T/host")" "$(LD_LIBRARY_PATH='' instructions "$T/empty.so" "$T/host")"
echo "CUDA libraries that it opens: $(LD_DEBUG=files LD_PRELOAD=$SHIM "$T/host" 2>&1 | grep -cE 'libcuda(rt)?\.')"
native=$(instructions "" "$CALLS-nvidia" start 0)
ratio "instructions to the first result, linked" 1.10 "$(instructions "" "$CALLS" start 0)" "$native"
ratio "instructions to the first result, preloaded" 1.10 "$(instructions "$SHIM" "$CALLS-nvidia" start 0)" "$native"
ratio "instructions to the first result, archive" 1.10 "$(instructions "" "$CALLS-static" start 0)" "$native"

strip -o "$scratch/stripped" "$SHIM"
echo "stripped size: $(($(stat -c %s "$scratch/stripped") / 1024)) KB"
# The mapping after the file's is its zeroed data.
LD_PRELOAD=$SHIM CUDASHIM_LOAD=eager awk '/^[0-9a-f]+-/ { own = /libcudashim/ || (was && NF == 5); was = /libcudashim/ }
    own && /^Anonymous:/ { total += $2 } END { print "memory written at start: " total " KB" }' /proc/self/smaps

# time_check DIRECTORY: prints seconds and kilobytes, with a warm cache.
time_check() {
    for _ in 1 2; do
        env -u LD_LIBRARY_PATH time -o "$scratch/time" -f '%e %M' "$B/bin/cudashim" check "$1" >/dev/null || (($? == 1))
    done
    tail -1 "$scratch/time"
}

read -r seconds memory < <(time_check "$PYTORCH")
echo "check on PyTorch, $(du -sh "$PYTORCH" | cut -f1) in $(find "$PYTORCH" -type f | wc -l) files: $seconds s, $((memory / 1024)) MB"
strip -o "$scratch/program" "$T/uses/rmm-11-nvidia"
for count in 2000 20000; do
    mkdir "$scratch/$count"
    (cd "$scratch/$count" && seq $count | xargs -n 500 sh -c 'tee "$@" <../program >/dev/null' sh)
    read -r seconds memory < <(time_check "$scratch/$count")
    echo "check on $count CUDA programs: $seconds s, $((memory / 1024)) MB"
done

# Each library needs the next, and calls CUDA.
mkdir "$scratch/chain"
cd "$scratch/chain"
cc -fPIC -c -x c - -o ../link.o <<<'int cudaFree(void *); int link(void) { return cudaFree(0); }'
runtime=$CACHE/cuda-$TOOLKIT_12/lib/libcudart.so.12 previous=()
for count in {1..1000}; do
    # shellcheck disable=SC2016
    ld -shared -o "lib$count.so" ../link.o "${previous[@]}" "$runtime" -rpath '$ORIGIN'
    previous=("lib$count.so")
    if ((count == 100 || count == 1000)); then
        read -r seconds memory < <(time_check .)
        echo "check on a chain of $count libraries: $seconds s, $((memory / 1024)) MB"
    fi
done
