# shellcheck source=tests/scenarios/nodes/helpers.bash
source "$ROOT/tests/scenarios/nodes/helpers.bash"

# Release 0.2.0 saves each answer with the private directory that it names.
save_variables_of f3a18b2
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
