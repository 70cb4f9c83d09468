#!/bin/sh
# check-exports.sh LIBRARY EXPECTED: fails unless the linker gave each CUDA name its versions.
# Some linkers drop or merge the hidden base version, and calls would then reach the wrong major.
set -eu
library=$1 expected=$2
export LC_ALL=C
readelf=${READELF:-readelf}

# A hidden base version has index 1 with the hidden bit set, which readelf prints as "1h".
hidden_base=$($readelf -W --version-info "$library" | grep -o ' 1h' | wc -l)
if ! $readelf -W --dyn-syms "$library" |
    awk '$7 != "UND" && $7 != "ABS" && $8 ~ /^(__)?cu/ && $8 !~ /^cudashim_/ { sub(/@$/, "", $8); print $8 }' |
    sort | cmp -s - "$expected" || [ "$hidden_base" -ne "$(grep -cv @ "$expected")" ]; then
    echo "$library: this linker did not produce the symbol versions that cudashim needs;" \
        "link with GNU ld (LDFLAGS=-fuse-ld=bfd)" >&2
    exit 1
fi
