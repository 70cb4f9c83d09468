mkdir -p $SITE/nvidia/cuda_runtime/lib
cp $(real_runtime 12.8) $SITE/nvidia/cuda_runtime/lib
extension tree/solver-1.data/platlib/solver/_core.abi3.so cudaMemcpyBatchAsync $(real_runtime 12.8) \
    -Wl,-rpath,'$ORIGIN/../nvidia/cuda_runtime/lib'
$PY -m zipfile -c solver-1-cp39-abi3-linux.whl tree/*

mkdir scratch
machine_adds TMPDIR=$HERE/scratch
expect checked solver-1-cp39-abi3-linux.whl <<<'It starts here**runtime 12.8.'
expect checked --driver 12.8 --runtime 12.0 solver-1-cp39-abi3-linux.whl <<END
It cannot run with driver 12.8 and runtime 12.0 as it is, but it can under the shim.
  - solver/_core.abi3.so needs cudaMemcpyBatchAsync *
**
      * run -- $(importing solver)
**
exit: 1
END
expect checked --fail-on stub --driver 12.8 --runtime 12.0 solver-1-cp39-abi3-linux.whl <<<'**'
expect ls scratch

# A damaged wheel does not keep the others from being checked.
head -c 300 solver-1-cp39-abi3-linux.whl >cut.whl
cp solver-1-cp39-abi3-linux.whl spoilt.whl
head -c 64 /dev/zero | dd of=spoilt.whl bs=1 seek=900 conv=notrunc status=none
for wheel in cut.whl spoilt.whl absent.whl; do
    expect checked $wheel solver-1-cp39-abi3-linux.whl <<END
**runtime 12.8.
stderr: cudashim: $wheel cannot be read as a wheel: *
exit: 2
END
done

# A module may lie at the top, and the command of `make install` reads wheels too.
mkdir flat
extension flat/_core.abi3.so cudaMemcpyBatchAsync $(real_runtime 12.8)
echo 'import _core' >flat/front.py
(cd flat && $PY -m zipfile -c ../front-1-cp39-abi3-linux.whl ./*)
for command in "$PY -m cudashim" $CUDASHIM; do
    check_with $command
    expect checked front-1-cp39-abi3-linux.whl <<<$'It cannot run **\nexit: 1'
    expect keep "scratch|[.]whl/" checked -v front-1-cp39-abi3-linux.whl <<<'exit: 1'
done
expect ls scratch

# Wheels that are given together are installed together, as are those of a directory.
check_with $PY -m cudashim
library one/engine/lib/libengine.so 'int start() { return cudaFree(0); }' $(real_runtime 12.8) \
    -Wl,-rpath,'$ORIGIN/../../nvidia/cuda_runtime/lib'
extension two/wrapper/_core.abi3.so start one/engine/lib/libengine.so -Wl,-rpath,'$ORIGIN/../engine/lib'
echo 'from . import _core' >two/wrapper/__init__.py
mkdir dist
(cd one && $PY -m zipfile -c ../dist/engine-1-py3-none-linux.whl ./*)
(cd two && $PY -m zipfile -c ../dist/wrapper-1-cp39-abi3-linux.whl ./*)
cp dist/wrapper-1-cp39-abi3-linux.whl dist/wrapper-1-cp310-abi3-linux.whl
installed=$(find $SITE | cksum)
expect checked dist/wrapper-1-cp39-abi3-linux.whl <<<$'It cannot run **libengine.so**\nexit: 1'
expect checked dist/* <<<'It starts here**runtime 12.8.'
expect checked dist/ <<<'It starts here**runtime 12.8.'
expect bash -c "find $SITE | cksum" <<<$installed
rm dist/engine-*
expect checked dist <<<$'It cannot run **libengine.so**\nexit: 1'
expect ls scratch
