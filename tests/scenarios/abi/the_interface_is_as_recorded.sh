# After an addition, `make abi-record` renews the record. A line that goes or changes is a break.
$ROOT/tests/abi/describe.sh $B >found
expect diff $ROOT/tests/abi/record.txt found
