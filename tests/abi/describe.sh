#!/bin/bash
# describe.sh BUILD: prints the interface that programs rely on. record.txt is this, as released.
set -euo pipefail
export LC_ALL=C
cd "$1"

echo "# Files"
find bin include lib share ! -type d | sort
echo "# cudashim.h"
cc -E -P -dD -undef include/cudashim.h | grep -v -e '^#define _' -e '^ *$' | sed 's/ *$//'
echo "# SONAMEs"
for file in lib/libcudashim.so.1 lib/cudashim/{link,stand-in}/*.so; do
    echo "$file $(readelf -d "$file" | sed -n 's/.*soname: //p')"
done
echo "# Exports of libcudashim.so.1, each with its versions"
readelf -W --dyn-syms lib/libcudashim.so.1 | awk '$7 != "UND" && $4 == "FUNC" { sub(/@$/, "", $8); print $8 }' | sort |
    awk -F@ '{ versions[$1] = versions[$1] " " (NF > 1 ? substr($0, length($1) + 1) : "base") }
             END { for (name in versions) print name versions[name] }' | sort
