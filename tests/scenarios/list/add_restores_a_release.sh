# What the real libraries tell of a function. Its bridge is a person's choice.
facts() {
    awk '/^_*cu/ { print $1, $2, $3, ($4 ~ /lookup=/ ? $4 : "") }' $1
}

awk -v release=$NEWEST_DRIVER '$3 != release ""' $ROOT/symbols.list >list
removed=$(($(wc -l <$ROOT/symbols.list) - $(wc -l <list)))
expect test $removed -gt 0

symbols add list $CACHE/cuda-$NEWEST_DRIVER $CACHE/driver-$NEWEST_DRIVER >log
expect diff <(facts $ROOT/symbols.list) <(facts list)
expect grep -c . log <<<$removed
