# shellcheck shell=bash
# Small shared libraries, made on the spot.

# library_calling FILE 'FUNCTION...' [FLAG...]: a library that imports those functions.
library_calling() {
    local function
    mkdir -p "$(dirname "$1")"
    for function in $2 getpid; do
        echo "int $function(void); int use_$function(void) { return $function(); }"
    done | $LINK -shared -fPIC -o "$1" -x c - -x none -Wl,--no-as-needed "${@:3}"
}

# library_defining FILE 'FUNCTION...' [FLAG...]: one that exports them. Its SONAME is its name.
library_defining() {
    local function
    mkdir -p "$(dirname "$1")"
    for function in $2; do
        echo "int $function(void) { return 0; }"
    done | $LINK -shared -fPIC -o "$1" -x c - -x none -Wl,--no-as-needed,-soname,"${1##*/}" "${@:3}"
}
