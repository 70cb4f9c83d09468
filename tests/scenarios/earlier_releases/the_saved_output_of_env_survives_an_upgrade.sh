# shellcheck source=tests/scenarios/nodes/helpers.bash
source "$ROOT/tests/scenarios/nodes/helpers.bash"
node old 11.0
node new 13.0
node empty 13.0
rm empty/libcuda.so.1
runtime toolkit/lib64 12.0

# Release 0.2.0 is installed, and its answers are saved, each with the private directory that it names.
mkdir prefix
cp -a $T/release-f3a18b2/build/{bin,lib} prefix
save() {
    CUDASHIM=$HERE/prefix/bin/cudashim submit "${@:2}"
    mv variables $1.sh
}
save plain LD_LIBRARY_PATH=$HERE/new
save emulating LD_LIBRARY_PATH=$HERE/old --fallback emulate
save hidden CUDASHIM_DRIVER=$HERE/new CUDA_HOME=$HERE/toolkit
save driverless --stand-in 12
expect grep -lE 'cudashim-[0-9]+/links' plain.sh emulating.sh hidden.sh <<END
plain.sh
emulating.sh
hidden.sh
END

cp -a --remove-destination $B/{bin,lib} prefix
cp plain.sh variables
expect job new $OPENER open sym=cuGetProcAddress <<<"cuGetProcAddress: $HERE/prefix/lib/cudashim/front/*"
for command in '' 'prefix/bin/cudashim run'; do
    expect job new $command $T/static_12 newer.fatbin <<<"$HERE/new/libcuda.so.1: 0"
    expect job new $command $T/static_11 newer.fatbin <<<'launch: 0'
done
cp emulating.sh variables
expect job old $OPENER open sym=cuMemAllocAsync <<<"cuMemAllocAsync: $HERE/prefix/lib/cudashim/front/*"
cp hidden.sh variables
echo "export CUDA_HOME=$HERE/toolkit" >>variables
expect job empty $T/nvidia-12 library=0 library=12 <<END
13000 $HERE/new/libcuda.so.1
12000 $HERE/toolkit/lib64/$SONAME_12
END
cp driverless.sh variables
expect job empty $T/nvidia-12 cuInit <<<'cuInit: 100'
expect job new $T/static_12 newer.fatbin <<<'*: 0'
