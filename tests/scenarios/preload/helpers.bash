# shellcheck shell=bash source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"
# shellcheck source=tests/scenarios/kernels/helpers.bash
source "$ROOT/tests/scenarios/kernels/helpers.bash"

# alone DRIVER [VARIABLE=VALUE...] PROGRAM...: with the shim preloaded, and nothing else.
alone() {
    PRELOAD=$SHIM strict "$1" none "${@:2}"
}
