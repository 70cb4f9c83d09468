# each: M in $MAJORS
twins | while read -r name twin _; do
    expect on $LATEST $M.0 FAKE_FAIL=$twin:400 $T/linked-$M $name cudaGetLastError <<END
$name: 400
cudaGetLastError: 400
END
done
