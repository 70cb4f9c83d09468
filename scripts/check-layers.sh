#!/bin/bash
# check-layers.sh SOURCES OBJECTS: fails where a file of the shim uses a later layer than its own, by
# a call or an include, or where files call each other in a circle. The registry alone may call up.
# Layers that a comma joins may not use one another. It also fails where two types have one name.
set -euo pipefail
sources=$1 objects=$2
layers='base image,helper find dispatch serve entries cli/support cli/machine cli/model cli/causes cli/info,cli/install,cli/check,cli/run cli/why cli'
registry=dispatch/implementations

# Prints "USER USED WHAT" for each symbol that one file takes from another. A stand-in has slots and a
# binder of its own, under the shim's names. The shim's own calls of dlsym pass its hook by, and
# what takes the place of a function of libc's is no callee of a layer.
calls() {
    local file
    (cd "$sources" && find . -name '*.[cS]') | while read -r file; do
        file=${file#./}
        for object in "$objects/${file%.*}.o" "$objects/0/${file%.*}.o"; do
            [[ ! -f $object ]] || nm -g "$object" | sed "s|^|${file%.*} |"
        done
    done | awk '$2 == "U" { used[$1, $3] } NF == 4 && $1 !~ /stand_in|watcher_hooks|last_resort|old_glibc/ { home[$4] = $1 }
        END {
            if (!NR) exit 1
            for (pair in used) { split(pair, use, SUBSEP); if (use[2] in home) print use[1], home[use[2]], use[2] }
        }' | awk -v registry=$registry '$1 != registry && $3 != "dlsym"'
}

includes() {
    (cd "$sources" && grep -rE '^#include "[a-z]+/' .) | sed -E 's|^\./([^:]*):#include "(.*)"|\1 \2 \2|'
}

all_calls=$(calls)
{ echo "$all_calls" && includes; } | awk -v layers="$layers" '
    BEGIN {
        for (n = split(layers, levels); n; n--)
            for (peer = split(levels[n], names, ","); peer; peer--) rank[names[peer]] = n
    }
    function layer(file) {
        while (sub("/[^/]*$", "", file) && !(file in rank) && file !~ "^cli/") continue
        return file
    }
    !(layer($1) in rank) { print $1 " lies in no layer"; failed = 1; next }
    rank[layer($2)] >= rank[layer($1)] && layer($2) != layer($1) {
        print $1 " uses " $3 ", of the " (rank[layer($2)] > rank[layer($1)] ? "later" : "separate") " layer " layer($2)
        failed = 1
    }
    END { exit failed }' >&2
cut -d' ' -f1,2 <<<"$all_calls" | tsort >/dev/null
{ grep -rhoE '^(static |const )*(struct|enum|union) \w+ \{' "$sources" || true; } |
    awk 'seen[$(NF - 1)]++ { print "two types are named " $(NF - 1); failed = 1 } END { exit failed }' >&2
