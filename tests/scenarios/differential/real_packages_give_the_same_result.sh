# each: USE in trials/numba trials/cupy differential/taichi differential/warp differential/ctranslate2 differential/xgboost
cp -r $ROOT/shim/python/cudashim .
ln -s $B/bin $B/lib cudashim
program=("$CACHE/${USE%/*}/bin/python" -B "${SCENARIO_FILE%/*}/uses.py" "${USE#*/}")

# Why there is no GPU may be worded differently, so only the result and the shim's lines count.
result() {
    keep '^(result|cudashim):' merged env -i HOME=$PWD PYTHONPATH=$PWD CUDA_VISIBLE_DEVICES=-1 $machine "$@"
}
mkdir driver
ln -s $REAL_DRIVER/libcuda.so.1 driver/libcuda.so
machines=('' LD_LIBRARY_PATH="$REAL_DRIVER:$PWD/driver")
# By themselves, CuPy fails with no driver, and Taichi with a driver that has no device.
[[ $USE != */cupy ]] || unset 'machines[0]'
[[ $USE != */taichi ]] || unset 'machines[1]'
for machine in "${machines[@]}"; do
    result "${program[@]}" >alone
    expect cat alone <<<'result: *'
    expect result $CUDASHIM run -- "${program[@]}" <alone
    expect result $CUDASHIM run --no-preload -- "${program[@]}" <alone
    expect result LD_PRELOAD=$SHIM "${program[@]}" <alone
    expect result "${program[@]}" activate <alone
done
