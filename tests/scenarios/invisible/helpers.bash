# shellcheck shell=bash source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"

# unchanged [VARIABLE=VALUE...] PROGRAM...: prints what it prints by itself, and then with the shim preloaded, if that differs.
unchanged() {
    local alone
    alone=$(run "$@" 2>&1 || echo "exit: $?")
    echo "$alone"
    diff <(echo "$alone") <(run LD_PRELOAD="$SHIM" "$@" 2>&1 || echo "exit: $?")
}
