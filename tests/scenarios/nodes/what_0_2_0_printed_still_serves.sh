# That release put a front on the path as well as preloading the shim.
node machine 13.0
submit LD_LIBRARY_PATH=$HERE/machine --no-preload
echo "export LD_PRELOAD=$T/sandbox.so:$SHIM" >>variables
expect job machine $OPENER open sym=cuGetProcAddress <<<"cuGetProcAddress: $FRONTS/*"
for command in '' "$CUDASHIM run"; do
    expect job machine $command $T/static_12 newer.fatbin <<<"$HERE/machine/libcuda.so.1: 0"
    expect job machine $command $T/static_11 newer.fatbin <<<'launch: 0'
done
