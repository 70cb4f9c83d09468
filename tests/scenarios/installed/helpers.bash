# shellcheck shell=bash disable=SC2034 source=tests/install/helpers.bash
# What `run` does with a store.
source "$ROOT/tests/install/helpers.bash"
USER_STORE=HOME=$HERE/home

# compat VERSION RELEASE BRANCH,... [SCRIPT...]: a driver in the store.
compat() {
    driver "$PARTS/compat-$1/lib" "$2" "${@:4}"
    note "$PARTS/compat-$1/lib/libcuda.so.1" "$3"
}

# python [VARIABLE=VALUE...] CODE: with the package, over this build.
python() {
    [[ -e cudashim ]] || { cp -r "$ROOT/shim/python/cudashim" . && ln -s "$B/bin" "$B/lib" cudashim; }
    run "$USER_STORE" "${@:1:$#-1}" "$PYTHON" -B -c "import ctypes, cudashim, os
${*: -1}"
}
