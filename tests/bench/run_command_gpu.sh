#!/bin/bash
# run_command_gpu.sh BUILD: programs whose kernels the driver can use, from start to result, under
# `cudashim run` and with no shim. PyTorch is that of this machine's python3. It takes some three
# minutes; ROUNDS_SHORT and ROUNDS_TORCH shorten it.
set -euo pipefail
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"
# shellcheck source=tests/bench/alternate.sh
. "$(dirname "$0")/alternate.sh"
cudashim=$1/bin/cudashim

alternate 100 "$cudashim" run "$(type -P true)" | summarise "run -- true on this machine, against true" us
alternate "${ROUNDS_SHORT:-30}" "$cudashim" run "$1/tests/run/static_runtime" |
    summarise "a short program under run, against no shim" us
alternate "${ROUNDS_TORCH:-15}" "$cudashim" run python3 -c \
    'import torch; x = torch.ones(1024, 1024, device="cuda"); assert (x @ x)[0, 0].item() == 1024' |
    summarise "import torch and a product under run, against no shim" us
