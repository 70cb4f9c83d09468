machine LD_LIBRARY_PATH=$FAKE/driver-13.0:$HERE
for release in 13.0 13.2; do
    cp $FAKE/runtime-$release/libcudart.so.13 libcudart-$release.so.13
    $PATCHELF --set-soname libcudart-$release.so.13 libcudart-$release.so.13
done
user two cudaFree libcudart-13.0.so.13 libcudart-13.2.so.13
checked --json two >report
expect json report 'j["notes"][0]["text"]' <<<'*libcudart-13.2.so.13 is a second *libcudart-13.0.so.13*'

# The preload harms no variable with a function's name, and no weak reference.
library libwrangler.so 'int (*cuInit)(); __attribute__((weak)) int cudaMallocHost(); int wrangle() { cuInit = 0; return !!cudaMallocHost; }'
program wrangled 'int main() { return wrangle(); }' libwrangler.so
works "LD_PRELOAD=$SHIM ./wrangled"
expect checked wrangled <<<'No CUDA function is imported. **'
