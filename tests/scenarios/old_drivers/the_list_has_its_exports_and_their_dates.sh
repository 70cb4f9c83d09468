# each: D in $OLD_DRIVERS
expect env LD_LIBRARY_PATH=$CACHE/driver-$D/lib \
    $PYTHON -B $ROOT/scripts/symbols.py check $ROOT/symbols.list $CACHE/driver-$D <<END
*/libcuda.so.1: CUDA $D driver, * functions, as listed
END
