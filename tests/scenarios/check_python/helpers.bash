# shellcheck shell=bash source=tests/check/helpers.bash
source "$ROOT/tests/check/helpers.bash"

"$PYTHON" -m venv --without-pip env
PY=$HERE/env/bin/python
SITE=$("$PY" -c 'import site; print(site.getsitepackages()[0])')
with_package "$SITE"
CHECK=("$PY" -m cudashim check)
MACHINE=("LD_LIBRARY_PATH=$REAL_DRIVER")

# framework NAME RELEASE: a package like torch, with its own runtime and a library for extensions.
framework() {
    mkdir -p "$SITE/$1/lib"
    cp "$(real_runtime "$2")" "$SITE/$1/lib"
    # shellcheck disable=SC2016
    library "$SITE/$1/lib/lib$1.so" "int $1_call() {} $(references cudaFree)" "$(real_runtime "$2")" \
        -Wl,-rpath,'$ORIGIN'
    # shellcheck disable=SC2016
    extension "$SITE/$1/_C.abi3.so" "$1_call" "$SITE/$1/lib/lib$1.so" -Wl,-rpath,'$ORIGIN/lib'
    printf 'from %s._C import *\n' "$1" >"$SITE/$1/__init__.py"
}

importing() {
    echo "$PY -c 'import $1'"
}
