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
  - solver-1-cp39-abi3-linux.whl/solver/_core.abi3.so needs cudaMemcpyBatchAsync *
**
      * run -- $(importing solver)
**
exit: 1
END
expect checked --fail-on stub --driver 12.8 --runtime 12.0 solver-1-cp39-abi3-linux.whl <<<'**'
expect ls scratch

head -c 300 solver-1-cp39-abi3-linux.whl >cut.whl
for wheel in cut.whl absent.whl; do
    expect checked $wheel <<END
stderr: cudashim: $wheel cannot be read as a wheel: *
exit: 2
END
done
expect $CUDASHIM check cut.whl <<END
stderr: cudashim: cut.whl needs cudashim's own wheel, *
exit: 2
END
