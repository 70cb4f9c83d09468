#!/bin/bash
# frameworks.sh BUILD CACHE: PyTorch, Triton, CuPy and JAX, from this machine's python3, on a GPU.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/compare.sh"

# They share the GPU.
export XLA_PYTHON_CLIENT_PREALLOCATE=false
mkdir -p "$OUT/package"
cp -r "$(dirname "$0")/../../scripts/packaging/python/cudashim" "$OUT/package"
ln -sft "$OUT/package/cudashim" "$B/bin" "$B/lib"
export PYTHONPATH=$OUT/package${PYTHONPATH:+:$PYTHONPATH}

went_through_the_front() {
    grep -q '^the driver is behind a front$' "$OUT/log"
}

compare() {
    OUT=$OUT/$1
    mkdir -p "$OUT"
    local run=("$B/bin/cudashim" run) program=(python3 "$(dirname "$0")/frameworks.py" "$1")
    reference env TRITON_CACHE_DIR="$OUT/cache" "${program[@]}"
    # Triton links a module with the libcuda.so.1 that it finds, so it must do that anew.
    rm -rf "$OUT/cache"
    same "$1, under run" env TRITON_CACHE_DIR="$OUT/cache" "${run[@]}" -- "${program[@]}"
    verdict "$1 met the front" went_through_the_front
    export TRITON_CACHE_DIR=$OUT/cache
    same "$1, after activate()" "${program[@]}" activate
    verdict "$1 met the front" went_through_the_front
    same "$1, preloaded" env LD_PRELOAD="$SHIM" "${program[@]}"
    same "$1, on the driver's stand-in" "${run[@]}" --stand-in driver -- "${program[@]}"
}

for framework in torch triton cupy jax; do
    compare $framework >"$OUT/$framework.txt" 2>&1 &
done
wait
cat "$OUT"/{torch,triton,cupy,jax}.txt | tee "$OUT/frameworks.txt"
passed=$(grep -c ^ok "$OUT/frameworks.txt") failed=$(grep -c ^FAILED "$OUT/frameworks.txt")
((passed > 0)) && finish
