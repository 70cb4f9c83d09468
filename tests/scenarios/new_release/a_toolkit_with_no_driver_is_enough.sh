invent_toolkit $NEXT
cp $ROOT/symbols.list list
symbols add list toolkit >log
expect added list <<END
cuDeviceGetName_v2 driver $NEXT lookup=$(number $NEXT)
cuInvented driver $NEXT lookup=$(number $NEXT)
cuInvented_ptsz driver $NEXT lookup=$(number $NEXT)
cudaInvented runtime $NEXT
cudaInvented_ptsz runtime $NEXT
END
# Every old line is still there, as it was written.
expect grep -cvxFf list $ROOT/symbols.list <<END
0
exit: 1
END

# Wheels have no link stub: the headers alone give the same.
cp $ROOT/symbols.list from_headers
rm -r toolkit/lib/stubs
symbols add from_headers toolkit >log
expect diff list from_headers
