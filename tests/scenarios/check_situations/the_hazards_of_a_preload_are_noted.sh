machine LD_LIBRARY_PATH=$FAKE/driver-13.0:$HERE
# harmed KIND PROGRAM: it works, fails with the shim preloaded, and check says so.
harmed() {
    works ./$2
    expect works "LD_PRELOAD=$SHIM ./$2 || echo failed"
    expect tail -1 output <<<failed
    checked --json $2 >report
    expect words '(note["kind"] for note in j["notes"])' <<<$1
    works "$(json report 'j["notes"][0]["text"].rsplit(": ", 1)[1]')"
}
library libwrangler.so 'int (*cuInit)(); void wrangle() { cuInit = 0; }'
program wrangled 'int main() { wrangle(); }' libwrangler.so
harmed preload-variable wrangled

library libprobe.so '__attribute__((weak)) int cudaMallocHost(); int probe() { return !!cudaMallocHost; }'
program probing 'int main() { return probe(); }' libprobe.so
harmed preload-weak-probe probing

for release in 13.0 13.2; do
    cp $FAKE/runtime-$release/libcudart.so.13 libcudart-$release.so.13
    $PATCHELF --set-soname libcudart-$release.so.13 libcudart-$release.so.13
done
user two cudaFree libcudart-13.0.so.13 libcudart-13.2.so.13
checked --json two >report
expect json report 'j["notes"][0]["text"]' <<<'*libcudart-13.2.so.13 is a second *libcudart-13.0.so.13*'

# A variable that the library binds to itself is safe.
library libwrangler.so 'int (*cuInit)(); void wrangle() { cuInit = 0; }' -Wl,-Bsymbolic
works "LD_PRELOAD=$SHIM ./wrangled"
expect checked wrangled <<<'No CUDA function is imported. *'
