# shellcheck shell=bash source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"

# The package, over this build.
cp -r "$ROOT/shim/python/cudashim" .
ln -s "$B/bin" "$B/lib" cudashim

# python [VARIABLE=VALUE...] CODE
python() {
    run XDG_CACHE_HOME="$HERE/cache" "${@:1:$#-1}" "$PYTHON" -u -B -c "import ctypes, os, cudashim
from ctypes import CDLL
def version(function):
    number = ctypes.c_int()
    function(ctypes.byref(number))
    return number.value
${*: -1}"
}
