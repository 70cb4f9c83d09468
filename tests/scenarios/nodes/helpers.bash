# shellcheck shell=bash source=tests/scenarios/preload/helpers.bash
source "$ROOT/tests/scenarios/preload/helpers.bash"
image newer.fatbin ptx:70:9.5

# submit [VARIABLE=VALUE...] [OPTION...]: saves in the file "variables" what `cudashim env` prints.
submit() {
    local settings=()
    while [[ $1 == [A-Z]*=* ]]; do
        settings+=("$1")
        shift
    done
    run XDG_CACHE_HOME="$HERE/cache" "${settings[@]}" "$CUDASHIM" env "$@" >variables
}

# node DIRECTORY RELEASE: installs a driver that the strict one can play.
node() {
    mkdir -p "$1"
    cp "$FAKE/driver-$2/libcuda.so.1" "$1"
    number "$2" >"$1/release"
}

# job DIRECTORY COMMAND...: runs with those variables where the driver is in that directory. As the
# loader's cache would, the directory comes after everything that the variables name. The warning that
# comes with a first lowering is left out.
job() {
    { with_variables "$@" 2>&1 >&3 | drop 'That older compiler has bugs' cat >&2; } 3>&1
}
with_variables() {
    # shellcheck disable=SC2016
    run STRICT_RELEASE="$(<"$1/release")" STRICT_FILE="$HERE/$1/libcuda.so.1" STRICT_QUIET=1 \
        NODE="$HERE/$1" STRICT="$K/strict_driver.so" /bin/sh -c '. ./variables
        export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$NODE LD_PRELOAD=$LD_PRELOAD:$STRICT
        exec "$@"' sh "${@:2}"
}
