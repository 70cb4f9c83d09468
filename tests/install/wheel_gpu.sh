#!/bin/bash
# wheel_gpu.sh BUILD CACHE WHEEL: the README's path for a new user, in a fresh uv environment and home, with no
# network. OpenMM gets an NVRTC that is newer than the CUDA 13.0 driver, and uses this machine's cuFFT.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"

MD=$(realpath "$(dirname "$0")/md.py") OUT=$OUT/wheel
rm -rf "$OUT" && mkdir -p "$OUT/home"
python3 -m pip install --quiet --no-index --target "$OUT/uv" "$B"/packages/openmm/uv-*.whl || exit
export HOME=$OUT/home PATH=$OUT/venv/bin:$OUT/uv/bin:$PATH VIRTUAL_ENV=$OUT/venv
uv venv --quiet --python python3 "$VIRTUAL_ENV" &&
    uv pip install --quiet --no-index --no-deps "$3" "$B"/packages/openmm/[no]*.whl || exit
# The directory of that cuFFT may have an older NVRTC too.
LD_LIBRARY_PATH=$(echo "$VIRTUAL_ENV"/lib/*/site-packages/nvidia/cu13/lib)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export LD_LIBRARY_PATH

verdict 'OpenMM gives error 222' prints 'UNSUPPORTED_PTX_VERSION (222)' python3 "$MD"
cudashim why -- python3 "$MD" 2>&1 | tee "$OUT/why"
verdict 'why says that it needs the shim' grep -q '^The shim was needed' "$OUT/why"
verdict 'and names the cure' grep -q 'cudashim run -- ' "$OUT/why"

verdict 'cudashim install' cudashim install --yes --from "$B"/packages/compiler/*.whl
reference echo '20.000 kJ/mol'
same 'under run the energy is right' cudashim run -- python3 "$MD"
verdict 'and nothing else is printed' test ! -s "$OUT/log"
verdict 'ptxas compiled the kernels' prints 'was compiled by ptxas' cudashim run --log info -- python3 "$MD"
finish
