#!/bin/bash
# run.sh BUILD CACHE: real programs on a GPU, each compared with a run without the shim.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/compare.sh"

PRELOAD=LD_PRELOAD=$SHIM
read -r driver_version driver < <("$T/linked-12" library=0)
OLD_DRIVER=("FACADE_DRIVER=$driver" "LD_PRELOAD=$SHIM:$T/facade/$FIRST_11/libcuda.so.1")
EMULATED=("${OLD_DRIVER[@]}" CUDASHIM_FALLBACK=emulate)

# program NEWEST PROGRAM RELEASE...: linked and preloaded on each release.
program() {
    reference on "$1" "$T/$2-nvidia"
    for release in "${@:3}"; do
        same "$2, linked, on $release" on "$release" "$T/$2"
        same "$2, preloaded, on $release" on "$release" "$PRELOAD" "$T/$2-nvidia"
    done
}

program "$TOOLKIT_11" uses/rmm-11 "$FIRST_11" "$BEFORE_POOLS" "$WITH_POOLS" "$TOOLKIT_11"
same "uses/rmm-11 on an $FIRST_11 driver" on "$FIRST_11" "${OLD_DRIVER[@]}" "$T/uses/rmm-11-nvidia"
verdict "uses/rmm-11 has a pool on $FIRST_11" prints 'a pool' on "$FIRST_11" "$T/uses/rmm-11" with
verdict "uses/rmm-11 falls back" prints cudaMalloc on "$FIRST_11" CUDASHIM_FALLBACK=stub "$T/uses/rmm-11" with
verdict "uses/rmm-11 needs the shim" prints 'undefined symbol' on "$FIRST_11" "$T/uses/rmm-11-nvidia"
program "$TOOLKIT_12" uses/iree-12 "$TOOLKIT_12"
program "$TOOLKIT_12" uses/vtkm-12 "$FIRST_12"
program "$TOOLKIT_13" uses/vtkm-13 "$FIRST_13"
program "$TOOLKIT_12" uses/proteus-12 "$FIRST_12" "$TOOLKIT_12"
program "$TOOLKIT_13" uses/proteus-13 "$FIRST_13"
program "$TOOLKIT_11" gpu/launches-11 "$FIRST_11"
program "$TOOLKIT_12" gpu/launches-12 "$FIRST_12"
program "$TOOLKIT_13" gpu/launches-13 "$FIRST_13"
reference "$T/host" "$T/uses/triton-12-nvidia.so"
same "uses/triton, linked" "$T/host" "$T/uses/triton-12.so"
same "uses/triton, preloaded" env "$PRELOAD" "$T/host" "$T/uses/triton-12-nvidia.so"
echo "        $(xargs <"$OUT/actual")"

# oracle MAJOR NEWEST: on each older release, since each lacks other things. The first lacks the most,
# and takes every bridge.
oracle() {
    local older form
    older=$(xargs -n1 <<<"$ALL_RUNTIMES" | grep "^$1\." | grep -vFx "$2" | xargs)
    reference on "$2" ORACLE_NO_CONTEXT=1 "$T/gpu/oracle-$1"
    same_on_each "oracle, from threads with no context" "$older" "$PRELOAD" ORACLE_NO_CONTEXT=1 "$T/gpu/oracle-$1"
    for form in per-thread-oracle oracle; do
        reference on "$2" "$T/gpu/$form-$1"
        same_on_each "$form: $(grep -c 'last error' "$OUT/reference") calls as on $2" "$older" \
            "$PRELOAD" CUDASHIM_LOG=info "$T/gpu/$form-$1"
    done
    sed -n 's/^left out: /not run /p' "$OUT/reference"
    read -r version _ < <(on "$2" "$T/linked-$1" library=0)
    verdict "the oracle took its bridges" took_every_bridge "$1" "$version"
}

oracle 11 "$TOOLKIT_11"
oracle 12 "$TOOLKIT_12"
# Execution contexts need only the major's first driver, so they also run on the machine's own.
for sections in green fresh_green; do
    reference on "$TOOLKIT_13" "$T/gpu/oracle-13" "$sections"
    same "oracle, $sections, on $FIRST_13" on "$FIRST_13" "$PRELOAD" "$T/gpu/oracle-13" "$sections"
done
# NVIDIA's forward-compatible driver serves on data-centre GPUs.
((driver_version >= ${NEWEST_DRIVER%.*} * 1000 + ${NEWEST_DRIVER#*.} * 10)) ||
    DRIVER_DIRECTORY=$CACHE/driver-$NEWEST_DRIVER/lib
if prints 'cuInit: 0' on "$FIRST_13" "$T/linked-13" cuInit; then
    oracle 13 "$TOOLKIT_13"
else
    echo "not run oracle 13: no $NEWEST_DRIVER driver works on this GPU"
fi
DRIVER_DIRECTORY=

reference on "$TOOLKIT_11" "$T/gpu/oracle-11" portable
same "emulation on $FIRST_11 over an $FIRST_11 driver" on "$FIRST_11" "${EMULATED[@]}" "$T/gpu/oracle-11" portable
same "emulation on $TOOLKIT_11 over an $FIRST_11 driver" on "$TOOLKIT_11" "${EMULATED[@]}" "$T/gpu/oracle-11" portable
reference on "$TOOLKIT_11" ORACLE_NO_CONTEXT=1 "$T/gpu/oracle-11" portable
same "emulation from threads with no context" on "$FIRST_11" "${EMULATED[@]}" ORACLE_NO_CONTEXT=1 \
    "$T/gpu/oracle-11" portable
reference on "$TOOLKIT_11" "$T/gpu/per-thread-oracle-11" portable
same "emulation with per-thread streams" on "$FIRST_11" "${EMULATED[@]}" "$T/gpu/per-thread-oracle-11" portable
reference echo 'captured: 900'
same "emulation refuses capture cleanly" on "$FIRST_11" "${EMULATED[@]}" "$T/gpu/allocator-11-nvidia" capture
reference printf 'cudaFree: 0\ncudaMallocAsync: 36 0\n'
for release in "$WITH_POOLS" "$TOOLKIT_11"; do
    same "error 36 from $release passes through" \
        on "$release" "${OLD_DRIVER[@]}" "$T/linked-11" cudaFree cudaMallocAsync,@,1
    same "error 36 from $release passes through a stand-in" on "$release" "FACADE_DRIVER=$driver" \
        CUDASHIM_DRIVER="$T/facade/$FIRST_11" "$B/bin/cudashim" run --stand-in driver -- \
        env CUDASHIM_LOAD=lazy "$T/linked-11" dlopen=libcuda.so.1 dlsym cudaFree cudaMallocAsync,@,1
done
reference on "$TOOLKIT_12" "$T/gpu/oracle-12" portable
same "emulated batches" on "$TOOLKIT_12" "$PRELOAD" CUDASHIM_MAX_VERSION="$FIRST_12" CUDASHIM_FALLBACK=emulate \
    "$T/gpu/oracle-12" portable
reference on "$TOOLKIT_11" "$T/gpu/allocator-11-nvidia"
same "the allocator, bridged" on "$FIRST_11" "$T/gpu/allocator-11"
same "the allocator, emulated" on "$FIRST_11" "${EMULATED[@]}" "$T/gpu/allocator-11-nvidia"
echo "        $(paste -sd';' "$OUT/actual")"
verdict "the workload exposes early reuse" prints 'early: yes' \
    on "$FIRST_11" "${EMULATED[@]}" "$T/gpu/allocator-11-nvidia" careless
finish
