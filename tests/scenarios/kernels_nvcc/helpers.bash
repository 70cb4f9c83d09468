# shellcheck source=tests/scenarios/kernels/helpers.bash
source "$ROOT/tests/scenarios/kernels/helpers.bash"
NEW=$K/new
