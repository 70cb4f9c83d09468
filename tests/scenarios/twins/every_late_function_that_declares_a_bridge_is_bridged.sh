# On the first runtime of the major, with the newest driver. The other late functions are stubs.
# each: M in $MAJORS
LC_ALL=C comm -13 <(names $M $M.0) <(names $M) | grep -v _pt >late
awk 'FILENAME != "late" { route[$1] = / (twin|bridge)=/ ? "bridged" : "stub"; next }
    { print $1, route[$1] }' $ROOT/symbols.list late >wanted
on $LATEST $M.0 $T/linked-$M $(sed s/^/route=/ late) | paste -d' ' late - >got
expect diff wanted got
