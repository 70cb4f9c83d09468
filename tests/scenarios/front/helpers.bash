# shellcheck shell=bash source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"

# front_functions [GROUP]: the lookups and the loaders, with the functions of that group.
front_functions() {
    awk -v groups="lookup|images${1:+|$1}" '$2 == "driver" && $0 ~ "wrap=([a-z_:0-9]+,)*(" groups ")" { print $1 }' \
        "$ROOT/symbols.list" | LC_ALL=C sort
}
export LC_ALL=C

# in_shim_or_front NAME: where dlsym finds what the shim must see, with the option WAY of run.
in_shim_or_front() {
    if [[ $WAY == --no-preload ]]; then echo "$FRONTS/$1.so"; else echo "$REAL_SHIM"; fi
}
