# shellcheck source=tests/scenarios/nodes/helpers.bash
source "$ROOT/tests/scenarios/nodes/helpers.bash"

save_variables_of d2ad445
save unloaded LD_LIBRARY_PATH=$HERE/new --no-preload

# A package manager removes the old files, so none of them may be what makes this work.
rm -r prefix/{bin,lib}
cp -a $B/{bin,lib} prefix
for saved in plain unloaded driverless; do
    cp $saved.sh variables
    expect job new $T/static_12 newer.fatbin <<<'*: 0'
    expect job new prefix/bin/cudashim run $T/static_12 newer.fatbin <<<'*: 0'
done
expect job empty $T/nvidia-12 cuInit <<<'cuInit: 100'
cp emulating.sh variables
expect job old $OPENER open sym=cuMemAllocAsync <<<"cuMemAllocAsync: $HERE/prefix/lib/*"
cp hidden.sh variables
echo "export CUDA_HOME=$HERE/toolkit" >>variables
expect job empty $T/nvidia-12 library=0 library=12 <<END
13000 $HERE/new/libcuda.so.1
12000 $HERE/toolkit/lib64/$SONAME_12
END
