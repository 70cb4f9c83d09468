# shellcheck shell=bash source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"

front_functions() {
    awk '$2 == "driver" && /wrap=([a-z_:0-9]+,)*(lookup|images)/ { print $1 }' "$ROOT/symbols.list" | LC_ALL=C sort
}
export LC_ALL=C

# in_shim_or_front NAME: where dlsym finds what the shim must see, with the option WAY of run.
in_shim_or_front() {
    if [[ $WAY == --no-preload ]]; then echo "$FRONTS/$1.so"; else echo "$REAL_SHIM"; fi
}
