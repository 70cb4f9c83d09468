#!/bin/bash
# frameworks.sh BUILD CACHE: PyTorch, Triton, CuPy and JAX, from this machine's python3, on a GPU.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/compare.sh"

for framework in torch triton cupy jax; do
    program=(python3 "$(dirname "$0")/frameworks.py" "$framework")
    reference "${program[@]}"
    same "$framework, preloaded" env LD_PRELOAD="$SHIM" CUDASHIM_LOG=info "${program[@]}"
    echo "        $(grep -c ': forwarded' "$OUT/log") functions went through the shim"
    same "$framework, under run" "$B/bin/cudashim" run -- "${program[@]}"
    same "$framework, on the driver's stand-in" "$B/bin/cudashim" run --stand-in driver -- "${program[@]}"
done
finish
