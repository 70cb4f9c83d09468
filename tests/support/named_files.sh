#!/bin/bash
# named_files.sh TEST...: prints make patterns for the files under $T and $CACHE that those scenarios,
# or suites of them, name. So `$T/linked-$M` gives T/linked-%, and `$CACHE/cuda-12.4/lib` gives
# CACHE/cuda-12.4/%. What their helpers name counts too.
# shellcheck disable=SC2016

# with_helpers FILE...: the text of those files that exist, and of the files that they read in turn.
with_helpers() {
    local file helpers
    for file; do
        [[ -f $file ]] || continue
        cat "$file"
        mapfile -t helpers < <(sed -En 's|^ *source "?\$ROOT/([^" ]*).*|\1|p' "$file")
        with_helpers "${helpers[@]}"
    done
}

for test; do
    with_helpers "tests/scenarios/$test.sh" "tests/scenarios/$test"/*.{sh,py} \
        "tests/scenarios/${test%/*}/helpers.bash"
done | sed 's|\$REAL_DRIVER|$CACHE/driver-|g; s|\$JITLINK|$CACHE/jitlink-|g' |
    grep -oE '\$(T/[-./[:alnum:]_]*|CACHE/[-.[:alnum:]]*/?)' | sed 's/^\$//; s/$/%/' | sort -u
