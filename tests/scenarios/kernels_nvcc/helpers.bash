# shellcheck source=tests/scenarios/kernels/helpers.bash
source "$ROOT/tests/scenarios/kernels/helpers.bash"
export NEW=$K/new
