# shellcheck disable=SC2034
RUNTIME_11=$FAKE/runtime-11.8/libcudart.so.11.0

# library FILE 'FUNCTION...' FLAG...: builds a shared library that calls those functions.
library() {
    local name
    mkdir -p "$(dirname "$1")"
    for name in $2 getpid; do
        echo "int $name(); int use_$name(void) { return $name(); }"
    done | $LINK -shared -fPIC -o "$1" -x c - -x none -Wl,--no-as-needed "${@:3}"
}
