# shellcheck shell=bash source=tests/scenarios/preload/helpers.bash
source "$ROOT/tests/scenarios/preload/helpers.bash"

# An installation for the site, and a program that gives 0 only with the shim, on a driver that refuses newer PTX.
SITE=$HERE/shared/cudashim
make -s -C "$ROOT" install PREFIX="$SITE" -o all -o "${B#"$ROOT"/}/gen/command.h" BUILD="${B#"$ROOT"/}"
image newer.fatbin ptx:75:9.5
SOLVER="env LD_LIBRARY_PATH=$FAKE/driver-13.0 STRICT_RELEASE=13000 STRICT_QUIET=1 STRICT_FILE=$FAKE/driver-13.0/libcuda.so.1"
printf '#!/bin/sh\nLD_PRELOAD=$LD_PRELOAD:%s CUDASHIM_REPAIR=lower exec %s %s\n' "$K/strict_driver.so" "$SOLVER" \
    "$T/static_12 $HERE/newer.fatbin" >solver
chmod +x solver

# in_shell SCRIPT: after the first line of the page, which sets the variable.
in_shell() {
    env -i HOME="$HERE" PATH="${TOOLS:+$TOOLS:}/usr/bin:/bin" bash -ec "$(grep -m1 '^export LD_PRELOAD' "$ROOT/docs/clusters.md" |
        sed "s|/shared/cudashim|$SITE|")"$'\n'"${1//\/shared\/cudashim/$SITE}"
}
