# shellcheck shell=bash disable=SC2034
# What a test's commands can use. tests.mk sets ROOT, CACHE, B (the build) and T (its test programs).
set -eo pipefail

SHIM=$B/lib/libcudashim.so.1
FAKE=$T/fake
# For a test that loops over releases in $R or majors in $M.
: "${M:=${R%.*}}"
case $M in
11) SONAME=libcudart.so.11.0 NEWEST=11.8 ;;
12) SONAME=libcudart.so.12 NEWEST=12.9 ;;
13) SONAME=libcudart.so.13 NEWEST=13.2 ;;
esac

# run [VARIABLE=VALUE...] PROGRAM...: with no other variable, and this machine's own CUDA hidden.
# LAUNCHER is qemu for another architecture, or valgrind.
run() {
    local preload=$T/sandbox.so settings=()
    while [[ $1 == *=* ]]; do
        case $1 in
        LD_PRELOAD=*) preload=${1#*=}:$preload ;;
        *) settings+=("$1") ;;
        esac
        shift
    done
    settings+=("LD_PRELOAD=$preload")
    # shellcheck disable=SC2086
    case $LAUNCHER in
    *qemu*)
        local setting options=()
        for setting in "${settings[@]}"; do options+=(-E "$setting"); done
        env -i $LAUNCHER "${options[@]}" "$@"
        ;;
    *) env -i $TOOL_OPTIONS "${settings[@]}" $LAUNCHER "$@" ;;
    esac
}

# on DRIVER RUNTIME ...: runs over the fakes of those releases, either of which may be "none".
on() {
    run LD_LIBRARY_PATH="$FAKE/driver-$1:$FAKE/runtime-$2" "${@:3}"
}

# names TABLE [RELEASE]: what symbols.list says that a library exports.
names() {
    awk -v table="$1" -v release="$2" -v format=%s -f "$ROOT/tests/support/names.awk" \
        "$ROOT/symbols.list" | LC_ALL=C sort
}

exports() {
    readelf -W --dyn-syms "$1" | awk '$7 != "UND" && $4 == "FUNC" { print $8 }' | sed 's/@.*//' |
        LC_ALL=C sort -u
}

# Prints the exit status of a command that may fail.
status() {
    local code=0
    "$@" || code=$?
    echo "exit $code"
}

# json FILE EXPRESSION...: prints Python expressions over the document, which is j.
json() {
    "$PYTHON" -c 'import json, sys
j = json.load(open(sys.argv[1], encoding="utf-8"))
print(*(eval(expression) for expression in sys.argv[2:]))' "$@"
}
