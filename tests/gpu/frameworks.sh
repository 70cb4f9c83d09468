#!/bin/bash
# frameworks.sh BUILD CACHE: PyTorch, Triton, CuPy and JAX, from this machine's python3, on a GPU.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/compare.sh"

# They share the GPU.
export XLA_PYTHON_CLIENT_PREALLOCATE=false
python_package_in "$OUT/package"

met_the_shim() {
    grep -q "^the driver's lookup is the shim's$" "$OUT/log"
}

said_nothing() {
    ! grep '^cudashim:' "$OUT/log"
}

compare() {
    OUT=$OUT/$1
    mkdir -p "$OUT"
    local run=("$B/bin/cudashim" run) program=(python3 "$(dirname "$0")/frameworks.py" "$1")
    reference env TRITON_CACHE_DIR="$OUT/cache" "${program[@]}"
    # Triton links a module with the libcuda.so.1 that it finds, so it must do that anew.
    rm -rf "$OUT/cache"
    same "$1, under run" env TRITON_CACHE_DIR="$OUT/cache" "${run[@]}" -- "${program[@]}"
    verdict "$1 met the shim" met_the_shim
    verdict "$1 got no warning" said_nothing
    export TRITON_CACHE_DIR=$OUT/cache
    same "$1, after activate()" "${program[@]}" activate
    verdict "$1 met the shim" met_the_shim
    same "$1, preloaded" env LD_PRELOAD="$SHIM" "${program[@]}"
    verdict "$1 met the shim" met_the_shim
    verdict "$1 got no warning" said_nothing
    same "$1, on the driver's stand-in" "${run[@]}" --stand-in driver -- "${program[@]}"
}

for framework in torch triton cupy jax; do
    compare $framework >"$OUT/$framework.txt" 2>&1 &
done
wait
cat "$OUT"/{torch,triton,cupy,jax}.txt | tee "$OUT/frameworks.txt"
passed=$(grep -c ^ok "$OUT/frameworks.txt") failed=$(grep -c ^FAILED "$OUT/frameworks.txt")
((passed > 0)) && finish
