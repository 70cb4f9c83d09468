# shellcheck shell=bash disable=SC2034
# For the suites of `cudashim run`.
HERE=$(pwd -P)
OPENER=$T/opener
FRONTS=$(realpath "$B/lib/cudashim/front")
REAL_SHIM=$(realpath "$SHIM")

# driver DIRECTORY RELEASE [SCRIPT...]: installs a copy of a driver; see scripted_driver.c.
driver() {
    mkdir -p "$1"
    cp "$T/scripted/driver-$2/libcuda.so.1" "$1"
    (($# == 2)) || echo "${@:3}" >"$1/script"
}

# runtime DIRECTORY RELEASE: installs a copy of a fake runtime.
runtime() {
    mkdir -p "$1"
    cp "$FAKE/runtime-$2"/libcudart.so.*[0-9] "$1"
}

# library FILE CODE [FLAG...] and program FILE CODE [FLAG...]: build one from a line of C.
library() {
    program "$1" "$2" -shared -fPIC -Wl,-soname,"${1##*/}" "${@:3}"
}
program() {
    mkdir -p "$(dirname "$1")"
    $LINK -w -o "$1" -x c - -x none -Wl,--no-as-needed "${@:3}" <<<"#include <stdio.h>
#include <string.h>
$2"
}

# opener FILE FLAG...: the opener, linked in another way.
opener() {
    $LINK -D_GNU_SOURCE -o "$1" "$ROOT/tests/run/opener.c" -Wl,--no-as-needed -ldl "${@:2}"
}

# under [VARIABLE=VALUE...] ARGUMENT...: `cudashim run`, with this machine's own CUDA hidden.
under() {
    local settings=()
    while [[ $1 == [A-Z]*=* ]]; do
        settings+=("$1")
        shift
    done
    run XDG_CACHE_HOME="$HERE/cache" "${settings[@]}" "$CUDASHIM" run "$@"
}

# starts DIRECTORY...: how often each of those drivers was started.
starts() {
    local directory
    for directory; do
        if [[ -e $directory/starts ]]; then wc -l <"$directory/starts"; else echo 0; fi
    done | xargs
}
