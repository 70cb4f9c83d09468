# Each is called with a pointer and then 2 to 9. The twin must get its own share, and zeros after it.
# each: M in $MAJORS
twins | awk '{
    printf "%s(pointer", $2
    for (i = 2; i <= 9; i++) printf " %d", i <= $3 ? i : 0
    print ")"
}' >wanted
on $LATEST $M.0 FAKE_TRACE=9 $T/linked-$M $(twins | sed 's/ .*/,@,2,3,4,5,6,7,8,9/') |
    sed -n 's/^driver [0-9.]*: \(.*\)([0-9]*/\1(pointer/p' >got
expect test -s wanted
expect diff wanted got
