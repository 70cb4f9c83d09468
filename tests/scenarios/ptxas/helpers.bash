# shellcheck source=tests/scenarios/kernels/helpers.bash
source "$ROOT/tests/scenarios/kernels/helpers.bash"

# known VERSION TARGET: PTX with each pattern that old compilers get wrong.
known() {
    "$PYTHON" "$ROOT/tests/kernels/known_miscompiles.py" "$@" --text
}
