#!/bin/bash
# run.sh BUILD CACHE PTXAS SEED...: the 500 random kernels of each seed, whose PTX must be newer than the driver.
# The native build has bugs too, so only what it gets right counts against a remedy.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../compare.sh"
HERE=$(realpath "$(dirname "$0")") PTXAS=$(realpath "$3") SEEDS=("${@:4}")
WAYS='native ptxas lower unguarded'
GPU=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -1 | tr -d .)
DRIVER_PTX=$(nvidia-smi | awk '/CUDA Version/ { split($(NF - 1), release, "."); print release[1] - 4 "." release[2] }')
rm -rf "$OUT/random" && mkdir "$OUT/random" && cd "$OUT/random" || exit
export CUDA_CACHE_DISABLE=1 CUDASHIM_PTXAS=$PTXAS

# With only its version changed, PTX is lowered with no guard.
try_seed() {
    local way ptx=$T/gpu/random/$1.ptx
    g++ -w -I"$HERE" -x c++ -shared -fPIC -o "$1.so" "${ptx%.ptx}.cu" &&
        "$PTXAS" -arch="sm_$GPU" -o "$1.native" "$ptx" || return
    sed "s/^.version .*/.version $DRIVER_PTX/" "$ptx" >"$1.unguarded"
    for way in $WAYS; do
        if [[ -e $1.$way ]]; then
            on "$TOOLKIT_13" "$T/gpu/random/compare-13-nvidia" "$1.$way" "./$1.so"
        else
            on "$TOOLKIT_13" CUDASHIM_REPAIR="$way" "$T/gpu/random/compare-13" "$ptx" "./$1.so"
        fi | sed "s/^wrong /&$1.cu:/" >"$1.$way.txt"
    done
}

for seed in "${SEEDS[@]}"; do
    (($(jobs -r | wc -l) < $(nproc))) || wait -n
    try_seed "$seed" &
done
wait

only_wrong_by() {
    comm -13 <(grep -h ^wrong ./*.native.txt | sort) <(grep -h ^wrong ./*."$1".txt | sort)
}
for way in $WAYS; do
    ran=$(awk '$1 == "ran" { sum += $2 } END { print sum + 0 }' ./*."$way".txt)
    verdict "$way: $ran kernels ran, and $(cat ./*."$way".txt | grep -c ^wrong) are wrong" test "$ran" = $((${#SEEDS[@]} * 500))
done
verdict "with no guard, $(only_wrong_by unguarded | wc -l) are wrong that are natively right" test -n "$(only_wrong_by unguarded)"
for way in ptxas lower; do
    only_wrong_by $way
    verdict "by $way, none is" test -z "$(only_wrong_by $way)"
done
finish
