#!/bin/bash
# tools_gpu.sh BUILD CACHE PTXAS: kernels that need repair, under ncu, compute-sanitizer and launchers, on the
# GPU and driver of tests/kernels/gpu.sh. A tool that is not installed is named, and left out.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
PROGRAM=$T/kernels/new/answer-default RUN=("$B/bin/cudashim" run --)
export CUDASHIM_PTXAS=$3

has() {
    command -v "$1" >/dev/null || { echo "not run: $1 is not installed" && false; }
}

# shows 'REGEX...' COMMAND...: its output has a line for each.
shows() {
    local pattern
    "${@:2}" >"$OUT/log" 2>&1
    for pattern in $1; do
        grep -Eq "$pattern" "$OUT/log" || { tail "$OUT/log" && return 1; }
    done
}

RIGHT='^42.111$'
if has ncu; then
    NCU=(ncu --target-processes all --metrics launch__grid_size)
    PROFILED="$RIGHT launch__grid_size"
    verdict 'ncu: error 222 by itself' shows 'error.222' "${NCU[@]}" "$PROGRAM"
    verdict 'ncu, then run' shows "$PROFILED" "${NCU[@]}" "${RUN[@]}" "$PROGRAM"
    verdict 'run, then ncu' shows "$PROFILED" "${RUN[@]}" "${NCU[@]}" "$PROGRAM"
    verdict 'the preload, then ncu' shows "$PROFILED" env LD_PRELOAD="$SHIM" "${NCU[@]}" "$PROGRAM"
    verdict 'ncu, then the preload' shows "$PROFILED" "${NCU[@]}" env LD_PRELOAD="$SHIM" "$PROGRAM"
    verdict 'ncu, with a shared runtime' shows "$PROFILED" on "$TOOLKIT_13" "${RUN[@]}" "${NCU[@]}" \
        "$T/kernels/new/answer-shared"
fi
if has compute-sanitizer; then
    verdict 'run, then compute-sanitizer' shows "$RIGHT" "${RUN[@]}" compute-sanitizer "$PROGRAM"
    verdict 'compute-sanitizer, then run' shows "$RIGHT" compute-sanitizer "${RUN[@]}" "$PROGRAM"
fi
if has mpirun; then
    verdict 'mpirun' shows "$RIGHT" env LD_PRELOAD="$SHIM" OMPI_ALLOW_RUN_AS_ROOT=1 \
        OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun -n 2 "$PROGRAM"
fi
if has torchrun; then
    verdict 'torchrun' shows "$RIGHT" "${RUN[@]}" torchrun --standalone --local-addr 127.0.0.1 \
        --nproc-per-node 2 --no-python "$PROGRAM"
fi
if ((EUID == 0)) && has setpriv; then
    verdict 'a child that drops privileges' shows "$RIGHT" "${RUN[@]}" \
        setpriv --reuid 65534 --regid 65534 --clear-groups "$PROGRAM"
fi
finish
