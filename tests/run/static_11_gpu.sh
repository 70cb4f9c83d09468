#!/bin/bash
# static_11_gpu.sh BUILD CACHE: programs with the static runtime of nvcc 11.8, on a GPU.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
read -r _ driver < <("$T/linked-12" library=0)
# This has no lookup, so the runtime finds cuInit with dlsym.
OLD_DRIVER=(FACADE_DRIVER="$driver" LD_LIBRARY_PATH="$T/facade/$FIRST_11${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}")
cd "$T/run" || exit

reference echo '42 111'
same "nvcc's default output, by itself" ./static-11-default
same "nvcc's default output, preloaded" env LD_PRELOAD="$SHIM" ./static-11-default

verdict 'newer PTX: error 222 by itself' prints '^error 222$' ./static-11-relabelled
for loading in LAZY EAGER; do
    same "newer PTX, preloaded, $loading" env LD_PRELOAD="$SHIM" CUDA_MODULE_LOADING=$loading ./static-11-relabelled
done
same 'newer PTX, on a driver with no lookup' env "${OLD_DRIVER[@]}" LD_PRELOAD="$SHIM" ./static-11-relabelled
same 'newer PTX, under run' "$B/bin/cudashim" run -- ./static-11-relabelled
same 'newer PTX, in a plugin' env LD_PRELOAD="$SHIM" python3 -c 'import ctypes; ctypes.CDLL("./static-11-plugin").main()'
verdict 'check foretells it, and offers run' prints 'cudashim run' "$B/bin/cudashim" check ./static-11-relabelled
finish
