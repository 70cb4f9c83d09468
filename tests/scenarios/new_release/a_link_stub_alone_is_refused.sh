invent_toolkit $NEXT
cp $ROOT/symbols.list list
expect symbols add list toolkit/lib/stubs <<END
stderr: symbols.py: */libcuda.so cannot say its release, or how * is looked up: name its cudaTypedefs.h too
exit: 2
END
expect cmp list $ROOT/symbols.list
