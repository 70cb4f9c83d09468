# each: R in $LINK_STUBS
expect $PYTHON -B $ROOT/scripts/symbols.py check $ROOT/symbols.list $CACHE/link-stub-$R <<END
*: CUDA 1* driver, * functions, as listed
END
