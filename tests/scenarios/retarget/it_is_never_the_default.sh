image later.fatbin ptx:120:9.0
expect drop cuInit loads module=later.fatbin <<END
module: 209
stderr: cudashim: * it has compute_120. Rebuild it with -arch=sm_90, or try cudashim run --retarget and check the results
END
for value in 1 ' On ' TRUE yes; do
    expect keep ^module loads CUDASHIM_RETARGET="$value" module=later.fatbin <<<'module: 0'
done
# The byte 0x11 differs from "1" only in the bit that tells a letter's case.
for value in 0 off NO false '' $'\x11'; do
    expect keep ^module loads CUDASHIM_LOG=quiet CUDASHIM_RETARGET="$value" module=later.fatbin <<<'module: 209'
done
expect keep ^module retargets CUDASHIM_LOG=quiet CUDASHIM_FALLBACK=stub module=later.fatbin <<<'module: 209'
expect keep RETARGET run $CUDASHIM env --retarget <<<'export CUDASHIM_RETARGET=1'
