#!/bin/bash
# frameworks.sh BUILD CACHE: PyTorch, Triton, CuPy and JAX, from this machine's python3, on a GPU.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/compare.sh"

# A framework that links cudart statically, or opens the driver itself, meets only the stand-in.
report_use() {
    echo "        $(grep -c ': forwarded' "$OUT/log") functions went through the shim"
}

for framework in torch triton cupy jax; do
    program=(env CUDASHIM_LOG=info python3 "$(dirname "$0")/frameworks.py" "$framework")
    reference "${program[@]}"
    same "$framework, preloaded" env LD_PRELOAD="$SHIM" "${program[@]}"
    report_use
    same "$framework, under run" "$B/bin/cudashim" run -- "${program[@]}"
    same "$framework, on the driver's stand-in" "$B/bin/cudashim" run --stand-in driver -- "${program[@]}"
    report_use
done
finish
