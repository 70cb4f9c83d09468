#!/bin/bash
# why_gpu.sh BUILD CACHE: what `cudashim why` says on a GPU. PyTorch, CuPy and JAX are those of this
# machine's python3, and are for CUDA 13.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"

# says 'ANSWER KIND...' COMMAND...
says() {
    local got
    "$B/bin/cudashim" why --json "$OUT/report" -- "${@:2}"
    got=$(python3 -c 'import json, sys
report = json.load(sys.stdin)
print(report["answer"], *sorted({cause["kind"] for cause in report["causes"]}))' <"$OUT/report")
    [[ $got == "$1" ]]
}

# leaves_no_record COMMAND...
leaves_no_record() {
    local records
    records=$(mktemp -d -p "$OUT")
    LD_PRELOAD=$B/lib/libcudashim.so.1 CUDASHIM_RECORD=$records "$@" && ! grep -r '' "$records"
}

declare -A work=(
    [torch]='import torch; x = torch.ones(64, 64, device="cuda"); assert (x @ x)[0, 0].item() == 64'
    [cupy]='import cupy; assert int((cupy.arange(4) * 2).sum()) == 12'
    [jax]='import jax; x = jax.numpy.ones((64, 64)); assert jax.default_backend() == "gpu" and (x @ x)[0, 0] == 64')
for name in torch cupy jax; do
    verdict "$name raises no alarm" says not-needed python3 -c "${work[$name]}"
    verdict "$name leaves no record" leaves_no_record python3 -c "${work[$name]}"
done
verdict 'an error of its own has no cause' says no-cause python3 -c "${work[torch]}; exit(1)"
verdict 'with no device, the CPU is no success' says failed \
    env CUDA_VISIBLE_DEVICES= python3 -c 'import torch; torch.cuda.is_available()'

export LD_LIBRARY_PATH=$CACHE/driver-12.2/lib
verdict 'a driver that does not start is passed over' says needed python3 -c "${work[torch]}"
export CUDASHIM_DRIVER=$LD_LIBRARY_PATH
verdict 'torch on a CUDA 12 driver' says 'failed driver-major' python3 -c 'import torch; torch.cuda.is_available()'
verdict 'cupy on a CUDA 12 driver' says 'failed driver-major' python3 -c "${work[cupy]}"
finish
