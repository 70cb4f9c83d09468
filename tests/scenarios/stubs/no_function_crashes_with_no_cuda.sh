# Calls each with NULL for every argument, but for the one that returns a struct.
# each: M in $MAJORS
{ names driver && names $M; } | grep -v CreateChannelDesc | sort >called
run $T/linked-$M $(<called) >results 2>warnings

# Each warns, unless symbols.list gives it an answer of its own.
awk '/^_*cu.* (stub=|bridge=own)/ { print $1 }' $ROOT/symbols.list >silent
cut -d' ' -f2 warnings | sort >warned
expect diff <(grep -vxFf silent called) warned

# Each that warned says "not found" or "not supported", and none claims to have done work.
grep -wFf warned results >failures
expect drop ': (500|801)$' cat failures
expect drop '^__cuda|LastError' keep ': 0$' cat results
