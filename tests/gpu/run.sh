#!/bin/bash
# run.sh BUILD CACHE: real programs on a GPU, each compared with a run without the shim.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/compare.sh"

PRELOAD=LD_PRELOAD=$SHIM
read -r driver_version driver < <("$T/linked-12" library=0)
OLD_DRIVER=("FACADE_DRIVER=$driver" "LD_PRELOAD=$SHIM:$T/facade/11.0/libcuda.so.1")
EMULATED=("${OLD_DRIVER[@]}" CUDASHIM_FALLBACK=emulate)

# program NEWEST PROGRAM RELEASE...: linked and preloaded on each release.
program() {
    reference on "$1" "$T/$2-nvidia"
    for release in "${@:3}"; do
        same "$2, linked, on $release" on "$release" "$T/$2"
        same "$2, preloaded, on $release" on "$release" "$PRELOAD" "$T/$2-nvidia"
    done
}

prints() {
    "${@:2}" 2>&1 | grep -q "$1"
}

program 11.8 uses/rmm-11 11.0 11.1 11.2 11.8
same "uses/rmm-11 on an 11.0 driver" on 11.0 "${OLD_DRIVER[@]}" "$T/uses/rmm-11-nvidia"
verdict "uses/rmm-11 has a pool on 11.0" prints 'a pool' on 11.0 "$T/uses/rmm-11" with
verdict "uses/rmm-11 falls back" prints cudaMalloc on 11.0 CUDASHIM_FALLBACK=stub "$T/uses/rmm-11" with
verdict "uses/rmm-11 needs the shim" prints 'undefined symbol' on 11.0 "$T/uses/rmm-11-nvidia"
program 12.9 uses/iree-12 12.9
program 12.9 uses/vtkm-12 12.0
program 13.0 uses/vtkm-13 13.0
program 12.9 uses/proteus-12 12.0 12.9
program 13.0 uses/proteus-13 13.0
program 11.8 gpu/launches-11 11.0
program 12.9 gpu/launches-12 12.0
program 13.0 gpu/launches-13 13.0
reference "$T/host" "$T/uses/triton-12-nvidia.so"
same "uses/triton, linked" "$T/host" "$T/uses/triton-12.so"
same "uses/triton, preloaded" env "$PRELOAD" "$T/host" "$T/uses/triton-12-nvidia.so"
echo "        $(xargs <"$OUT/actual")"

# Every bridge that the oracle's sources name must have been taken.
took_every_bridge() {
    ! "$(dirname "$0")/compared.sh" "$1" | cut -d' ' -f1 |
        grep -vxFf <(sed -n 's/^cudashim: \([^:]*\): bridged.*/\1/p' "$OUT/log")
}

# oracle MAJOR NEWEST OTHER-RELEASE...
oracle() {
    for form in per-thread-oracle oracle; do
        reference on "$2" "$T/gpu/$form-$1"
        for release in "${@:3}" "$1.0"; do
            same "$form: $release with the shim equals $2, in $(grep -c 'last error' "$OUT/reference") calls" \
                on "$release" "$PRELOAD" CUDASHIM_LOG=info "$T/gpu/$form-$1"
        done
    done
    verdict "the oracle took its bridges" took_every_bridge "$1"
}

oracle 11 11.8
oracle 12 12.9 12.4
# NVIDIA's forward-compatible driver serves on data-centre GPUs.
((driver_version >= 13020)) || DRIVER_DIRECTORY=$CACHE/driver-13.2/lib
if prints 'cuInit: 0' on 13.0 "$T/linked-13" cuInit; then
    oracle 13 13.2
else
    echo "not run oracle 13: no 13.2 driver works on this GPU"
fi
DRIVER_DIRECTORY=

reference on 11.8 "$T/gpu/oracle-11" portable
same "emulation on 11.0 over an 11.0 driver" on 11.0 "${EMULATED[@]}" "$T/gpu/oracle-11" portable
same "emulation on 11.8 over an 11.0 driver" on 11.8 "${EMULATED[@]}" "$T/gpu/oracle-11" portable
reference on 11.8 "$T/gpu/per-thread-oracle-11" portable
same "emulation with per-thread streams" on 11.0 "${EMULATED[@]}" "$T/gpu/per-thread-oracle-11" portable
reference echo 'captured: 900'
same "emulation refuses capture cleanly" on 11.0 "${EMULATED[@]}" "$T/gpu/allocator-11-nvidia" capture
reference printf 'cudaFree: 0\ncudaMallocAsync: 36 0\n'
for release in 11.2 11.8; do
    same "error 36 from $release passes through" \
        on $release "${OLD_DRIVER[@]}" "$T/linked-11" cudaFree cudaMallocAsync,@,1
    same "error 36 from $release passes through a stand-in" on $release "FACADE_DRIVER=$driver" \
        CUDASHIM_DRIVER="$T/facade/11.0" "$B/bin/cudashim" run --stand-in driver -- \
        env CUDASHIM_LOAD=lazy "$T/linked-11" dlopen=libcuda.so.1 dlsym cudaFree cudaMallocAsync,@,1
done
reference on 12.9 "$T/gpu/oracle-12" portable
same "emulated batches" on 12.9 "$PRELOAD" CUDASHIM_MAX_VERSION=12.0 CUDASHIM_FALLBACK=emulate \
    "$T/gpu/oracle-12" portable
reference on 11.8 "$T/gpu/allocator-11-nvidia"
same "the allocator, bridged" on 11.0 "$T/gpu/allocator-11"
same "the allocator, emulated" on 11.0 "${EMULATED[@]}" "$T/gpu/allocator-11-nvidia"
echo "        $(paste -sd';' "$OUT/actual")"
verdict "the workload exposes early reuse" prints 'early: yes' \
    on 11.0 "${EMULATED[@]}" "$T/gpu/allocator-11-nvidia" careless
finish
