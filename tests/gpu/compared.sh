#!/bin/bash
# compared.sh MAJOR [DRIVER-VERSION]: prints each of that major's bridges that its oracle calls, with
# TRY if any call must succeed, and with BAD otherwise. It leaves out those that need a driver newer
# than that version (such as 12040), or than the newest in tests/packages.list.
set -euo pipefail
shopt -s nullglob
here=$(dirname "$0")
newest=$(awk 'sub(/^driver-/, "", $1) { split($1, n, "."); print n[1] * 1000 + n[2] * 10 }' \
    "$here/../packages.list" | sort -n | tail -1)
cat /dev/null "$here/oracle/$1"/*.c | tr -d ' \n' | { grep -oE '(TRY|BAD)\(cuda\w+' || (($? == 1)); } |
    sed -E 's/(.*)\((.*)/\2 \1/; s/SemaphoresAsync/&_v2/' | LC_ALL=C sort -r |
    awk -v major="$1" -v driver="${2:-$newest}" '
        FILENAME == "-" { if ($1 in is_served && !seen[$1]++) print; next }
        $2 == "driver" { split($3, n, "."); since[$1] = /bridge=own/ ? 0 : n[1] * 1000 + n[2] * 10 }
        $3 ~ major "\\.[1-9]" && match($0, /(twin|bridge)=[A-Za-z0-9_]+/) {
            split(substr($0, RSTART, RLENGTH), way, "=")
            if (since[way[2]] <= driver + 0)
                is_served[$1]
        }' "$here/../../symbols.list" -
