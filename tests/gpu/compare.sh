# shellcheck shell=bash disable=SC2034
# Shared by the GPU scripts, which take the build directory and the cache.
set -u
B=$(realpath "$1") CACHE=$(realpath "$2")
T=$B/tests SHIM=$B/lib/libcudashim.so.1 OUT=$B/gpu-output
passed=0 failed=0
mkdir -p "$OUT"
# gpu.mk derives these: for each major its FIRST_ and TOOLKIT_ (newest) runtime, and others.
# shellcheck source=/dev/null
. "$T/releases.sh" || exit

# on RELEASE [VARIABLE=VALUE...] PROGRAM...
on() {
    env LD_LIBRARY_PATH="${DRIVER_DIRECTORY:+$DRIVER_DIRECTORY:}$CACHE/cuda-$1/lib:${LD_LIBRARY_PATH:-}" "${@:2}"
}

verdict() {
    if "${@:2}"; then
        passed=$((passed + 1))
        echo "ok      $1"
    else
        failed=$((failed + 1))
        echo "FAILED  $1"
    fi
}

# prints REGEX COMMAND...
prints() {
    "${@:2}" 2>&1 | grep -q "$1"
}

# python_package_in DIRECTORY: lets python3 import cudashim, over this build.
python_package_in() {
    mkdir -p "$1"
    cp -r "$(dirname "${BASH_SOURCE[0]}")/../../shim/python/cudashim" "$1"
    ln -sft "$1/cudashim" "$B/bin" "$B/lib"
    export PYTHONPATH=$1${PYTHONPATH:+:$PYTHONPATH}
}

# reference COMMAND...: runs what the comparisons that follow must equal.
reference() {
    "$@" >"$OUT/reference" || echo "the reference run failed: $*" | tee -a "$OUT/reference"
    ! grep -E 'FAILED|^skipped' "$OUT/reference" || echo "the reference did not compute" >>"$OUT/reference"
}

equals_reference() {
    "$@" >"$OUT/actual" 2>"$OUT/log"
    local status=$?
    diff "$OUT/reference" "$OUT/actual" && ((status == 0)) && return
    grep -v '(CUDA .*)$' "$OUT/log" | tail -5
    return 1
}

# same TITLE COMMAND...
same() {
    verdict "$1" equals_reference "${@:2}"
}

# same_on_each TITLE 'RELEASE...' [VARIABLE=VALUE...] PROGRAM...: side by side, to save time. The log
# is left as the first release wrote it.
same_on_each() {
    local release
    for release in $2; do
        { on "$release" "${@:3}" || echo "exit: $?"; } >"$OUT/actual-$release" 2>"$OUT/log-$release" &
    done
    wait
    for release in $2; do
        verdict "$1, on $release" diff "$OUT/reference" "$OUT/actual-$release"
    done
    cp "$OUT/log-${2%% *}" "$OUT/log"
}

# took_every_bridge MAJOR DRIVER-VERSION: the latest log has each bridge that the oracle's sources name.
took_every_bridge() {
    local listed name missing=0
    listed=$("$(dirname "${BASH_SOURCE[0]}")/compared.sh" "$1" "$2") || return
    [[ $listed ]] || { echo "the oracle of CUDA $1 names no bridge" && return 1; }
    while read -r name _; do
        grep -q "^cudashim: $name: bridged" "$OUT/log" || { echo "not taken: $name" && missing=1; }
    done <<<"$listed"
    return $missing
}

finish() {
    echo "$passed passed, $failed failed"
    ((failed == 0))
}
