# shellcheck source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"
