#!/bin/bash
# gpu.sh BUILD CACHE PART: `cudashim install --from` on a data-centre GPU with a CUDA 13.0 driver.
#   compat     PyTorch for CUDA 13, from this machine's python3, over a facade of a CUDA 12.2 driver
#   compiler   kernels from a newer nvcc, with the preload alone
#   limits     what conda-forge's driver can compile, with none of the libraries that it lacks
# Each needs BUILD/packages/compat, except the second, which needs BUILD/packages/compiler.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"

HERE=$(dirname "$0") CUDASHIM=$B/bin/cudashim OUT=$OUT/install-$3
rm -rf "$OUT" && mkdir -p "$OUT"
export XDG_DATA_HOME=$OUT/data CUDA_CACHE_DISABLE=1
trap 'rm -rf "$XDG_DATA_HOME"' EXIT
read -r _ driver < <("$T/linked-12" library=0)
REST=${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# gives TITLE OUTPUT COMMAND...
gives() {
    reference printf '%s\n' "$2"
    same "$1" "${@:3}"
}
install_from() {
    verdict "install --from" env LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$CACHE/decompressors/lib" \
        "$CUDASHIM" install --yes --from "$1"
}

compat() {
    local train='import ctypes, torch
if not torch.cuda.is_available():
    raise SystemExit(print("no device"))
x = torch.arange(4096.0).reshape(64, 64) % 7
print("right" if torch.equal((x.cuda() @ x.cuda()).cpu(), x @ x) else "wrong")
ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version := ctypes.c_int()))
print(version.value)'
    local own_path=${LD_LIBRARY_PATH:-}
    export FACADE_DRIVER=$driver LD_LIBRARY_PATH=$T/install/facade$REST
    gives "PyTorch finds no device on the facade" 'no device' python3 -c "$train"
    install_from "$B"/packages/compat/*.conda
    gives "under run it computes" $'right\n13020' "$CUDASHIM" run -- python3 -c "$train"
    python_package_in "$OUT/package"
    gives "and after activate()" $'right\n13020' python3 -c "import cudashim; cudashim.activate()
$train"
    LD_LIBRARY_PATH=$own_path gives "a node with a new driver keeps its own" $'right\n13000' \
        "$CUDASHIM" run -- python3 -c "$train"
}

compiler() {
    local program=$T/kernels/new/six_expressions
    right_answers() {
        "$@" 2>"$OUT/log" | awk 'NF == 3 && $2 == $3 { right++ } END { print right + 0, "of", NR }'
    }
    gives "the driver refuses the kernels" '0 of 6' right_answers "$program"
    install_from "$B"/packages/compiler/*.whl
    gives "with the preload alone they are right" '6 of 6' \
        right_answers env LD_PRELOAD="$SHIM" CUDASHIM_LOG=info "$program"
    verdict "the shim found the installed ptxas" grep "^cudashim: ptxas .* is $XDG_DATA_HOME/" "$OUT/log"
    verdict "and ptxas compiled them" grep 'compiled by ptxas$' "$OUT/log"
}

limits() {
    install_from "$B"/packages/compat/*.conda
    # This name has no driver's version in it, so the machine's own copy would serve. An older
    # driver has none, and an empty file models that.
    mkdir "$OUT/hidden" && touch "$OUT/hidden/libnvidia-nvvm70.so.4"
    local probe way file conda=(env LD_LIBRARY_PATH="$OUT/hidden$REST" "$CUDASHIM" run --compat --log quiet --)
    for probe in load:ptx link:ptx load:lto link-lto:lto load:tile; do
        way=${probe%:*} file=$T/install/probe.${probe#*:}
        echo "$probe: this machine's driver: $(python3 "$HERE/probe.py" "$way" "$file");" \
            "conda-forge's: $("${conda[@]}" env LD_DEBUG=libs python3 "$HERE/probe.py" "$way" "$file" 2>"$OUT/log");" \
            "it looked for: $(grep -oP 'find library=\Klibnvidia-\S+' "$OUT/log" | sort -u | xargs)"
    done
    verdict "those ran on the installed driver" grep -q 'calling init: /.*/cudashim-.*/libcuda.so.1' "$OUT/log"
    gives "it compiles PTX" 42 "${conda[@]}" python3 "$HERE/probe.py" load "$T/install/probe.ptx"
    gives "it links PTX" 42 "${conda[@]}" python3 "$HERE/probe.py" link "$T/install/probe.ptx"
}

case $3 in
compat) compat ;;
compiler) compiler ;;
limits) limits ;;
*) echo "the part is compat, compiler or limits" && exit 2 ;;
esac
finish
