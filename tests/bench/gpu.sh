#!/bin/bash
# gpu.sh BUILD CACHE: each figure beside its baseline, in alternating runs.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"

set -eo pipefail
read -r _ driver < <("$T/linked-12" library=0)
linked=$T/bench/gpu-11 plain=$T/bench/gpu-11-nvidia
nvidia-smi --query-gpu=name,driver_version --format=csv,noheader | head -1

on "$TOOLKIT_11" "$linked" 1 | summarise "empty launches, 1 thread, against no shim" /s
on "$TOOLKIT_11" "$linked" 8 | summarise "empty launches, 8 threads, against no shim" /s
for measure in async attribute; do
    for _ in {1..7}; do
        echo "$(on "$FIRST_11" "$linked" $measure) $(on "$TOOLKIT_11" "$plain" $measure)"
    done | summarise "$measure: bridged on $FIRST_11, against $TOOLKIT_11" ns
done
for _ in {1..3}; do
    echo "$(on "$FIRST_11" FACADE_DRIVER="$driver" LD_PRELOAD="$T/facade/$FIRST_11/libcuda.so.1" \
        CUDASHIM_FALLBACK=emulate "$linked" async) $(on "$TOOLKIT_11" "$plain" plain)"
done | summarise "async: emulated, against cudaMalloc and cudaFree" ns
for release in "$FIRST_11" "$FIRST_12" "$FIRST_13"; do
    on "$release" "$T/bench/gpu_wrapped-${release%.*}" >"$OUT/wrapped"
    cut -d' ' -f1 "$OUT/wrapped" | uniq | while read -r call; do
        sed -n "s/^$call //p" "$OUT/wrapped" | summarise "${call:0:35}, wrapped on $release" ns
    done
done
for _ in {1..9}; do
    for program in "$T/uses/vtkm-12" "$T/uses/vtkm-12-nvidia"; do
        start=${EPOCHREALTIME/[.,]/}
        on "$TOOLKIT_12" "$program" >/dev/null
        printf '%s ' $((${EPOCHREALTIME/[.,]/} - start))
    done
    echo
done | summarise "a whole short program, against NVIDIA's libraries" us
