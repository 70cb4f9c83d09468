#!/bin/bash
# compared.sh MAJOR: prints each of that major's bridges that its oracle calls, with TRY if any call
# must succeed, and with BAD otherwise.
set -euo pipefail
here=$(dirname "$0")
cat "$here/oracle/$1"/*.c | tr -d ' \n' | grep -oE '(TRY|BAD)\(cuda\w+' |
    sed -E 's/(.*)\((.*)/\2 \1/; s/SemaphoresAsync/&_v2/' | LC_ALL=C sort -r | awk -v major="$1" '
        NR == FNR { if ($3 ~ major "\\.[1-9]" && /twin=|bridge=/) is_bridge[$1]; next }
        $1 in is_bridge && !seen[$1]++' "$here/../../symbols.list" -
