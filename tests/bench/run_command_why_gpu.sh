#!/bin/bash
# run_command_why_gpu.sh BUILD: healthy frameworks under `cudashim why`, against no shim. They are those
# of this machine's python3. A round of all three takes some 20 seconds; ROUNDS sets how many.
set -euo pipefail
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"
# shellcheck source=tests/bench/alternate.sh
. "$(dirname "$0")/alternate.sh"

for work in 'torch; x = torch.ones(1024, 1024, device="cuda")' 'cupy; x = cupy.ones((1024, 1024))' \
    'jax; x = jax.numpy.ones((1024, 1024))'; do
    alternate "${ROUNDS:-15}" "$1/bin/cudashim" why python3 -c "import $work; assert float((x @ x)[0, 0]) == 1024" \
        2>/dev/null | summarise "import ${work%%;*} and a product under why, against no shim" us
done
