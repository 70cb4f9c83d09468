# shellcheck shell=bash disable=SC2034
# What a scenario can use, besides the steps of scenario.sh and the TEST_VARIABLES of tests.mk.
# ROOT is the checkout, CACHE holds the downloads, B is the build, and T has its test programs.
set -eo pipefail
# A make that a scenario starts is not part of the one that runs the tests.
unset MAKEFLAGS MAKELEVEL

SHIM=$B/lib/libcudashim.so.1
CUDASHIM=$B/bin/cudashim
FAKE=$T/fake
REAL_DRIVER=$CACHE/driver-$NEWEST_DRIVER/lib
PYTHON=$CACHE/venv/bin/python
PATCHELF=$CACHE/venv/bin/patchelf

# How the probe's "no-cuda" ends when structs pass both ways unharmed.
STRUCTS_INTACT='cudaCreateChannelDesc: 8 16 32 4 2
__cudaPopCallConfiguration: 3 4 7 0x8'

# For a scenario that repeats over releases in R or majors in M: that major's SONAME and NEWEST release.
: "${M:=${R%.*}}"
if [[ $M ]]; then
    declare -n SONAME=SONAME_$M NEWEST=NEWEST_$M
fi

# number RELEASE: as CUDA reports it, so 12040 for 12.4.
number() {
    echo $((${1%.*} * 1000 + ${1#*.} * 10))
}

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

needed() {
    readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(.*\)]/\1/p'
}

# keep REGEX COMMAND..., drop REGEX COMMAND...: filter the lines of its output, and keep its status.
keep() {
    "${@:2}" | { grep -aE "$1" || (($? == 1)); }
}
drop() {
    "${@:2}" | { grep -avE "$1" || (($? == 1)); }
}

# merged COMMAND...: with its error output in its output.
merged() {
    "$@" 2>&1
}

# json FILE EXPRESSION...: prints Python expressions over the document, which is j.
json() {
    "$PYTHON" -c 'import json, sys
j = json.load(open(sys.argv[1], encoding="utf-8"))
print(*(eval(expression) for expression in sys.argv[2:]))' "$@"
}

# line_of_clusters WHERE [N]: the first piece of code in that row of docs/clusters.md, or the Nth.
line_of_clusters() {
    awk -F'`' -v row="| $1 |" -v nth="${2:-1}" 'index($0, row) == 1 { print $(2 * nth) }' "$ROOT/docs/clusters.md" | grep .
}
