RUNTIME=$CACHE/cuda-12.4/lib
counter counter $RUNTIME/libcudart.so.12 -Wl,-rpath,$RUNTIME
machine LD_LIBRARY_PATH=$REAL_DRIVER
is_fine ./counter counter

machine CUDASHIM_DRIVER=$REAL_DRIVER
is_broken off-path 'status 35' ./counter counter
advises "LD_LIBRARY_PATH=$REAL_DRIVER ./counter" "$CUDASHIM run -- ./counter"

# The runtime opens the driver, and a program's RUNPATH does not serve it.
machine
counter misled $RUNTIME/libcudart.so.12 -Wl,--enable-new-dtags,-rpath,$RUNTIME:$REAL_DRIVER
is_broken off-path 'status 35' ./misled misled
advises "LD_LIBRARY_PATH=$REAL_DRIVER ./misled"

machine LD_LIBRARY_PATH=$CACHE/link-stub-12.4/lib:$REAL_DRIVER
is_broken driver-fails 'status 34' ./counter counter
# The cause has said it already, so only --verbose repeats it as a note.
expect keep '^Note' checked counter <<<'exit: 1'
expect keep '^Note.*link stub' checked -v counter <<END
Note: */libcuda.so.1 is the toolkit's link stub, not a driver.
exit: 1
END

program starter 'int main() { int status = cuInit(0); printf("status %d\n", status); return status; }' \
    $FAKE/driver-12.0/libcuda.so.1
driver good 12.0
for error in 803 804; do
    driver bad 12.4 $error
    machine LD_LIBRARY_PATH=$HERE/bad
    is_broken driver-fails "status $error" ./starter starter
    advises "$CUDASHIM info"
    machine LD_LIBRARY_PATH=$HERE/bad:$HERE/good
    is_broken driver-fails "status $error" ./starter starter
    advises "LD_LIBRARY_PATH=$HERE/good:* ./starter" "$CUDASHIM run -- ./starter"
done
machine LD_LIBRARY_PATH=$HERE/good:$HERE/bad
is_fine ./starter starter

machine
user needs_driver cuInit $FAKE/driver-12.0/libcuda.so.1
is_broken missing-library 'cannot open shared object' ./needs_driver needs_driver
advises "$CUDASHIM run -- ./needs_driver"
