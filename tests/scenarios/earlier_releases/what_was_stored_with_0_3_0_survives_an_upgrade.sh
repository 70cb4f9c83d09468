# shellcheck source=tests/scenarios/nodes/helpers.bash
source "$ROOT/tests/scenarios/nodes/helpers.bash"
node old 11.0
node new 13.0
node empty 13.0
rm empty/libcuda.so.1
runtime toolkit/lib64 12.0

mkdir prefix
cp -a $T/release-d2ad445/build/{bin,lib} prefix
save() {
    CUDASHIM=$HERE/prefix/bin/cudashim submit "${@:2}"
    mv variables $1.sh
}
save plain LD_LIBRARY_PATH=$HERE/new
save unloaded LD_LIBRARY_PATH=$HERE/new --no-preload
save emulating LD_LIBRARY_PATH=$HERE/old --fallback emulate
save hidden CUDASHIM_DRIVER=$HERE/new CUDA_HOME=$HERE/toolkit
save driverless --stand-in 12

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
