runtime old 12.0
library libcuew.so 'int (*cuInit)(unsigned); void load(void) { cuInit = 0; puts("stored"); }'
program variable 'int main(void) { load(); }' ./libcuew.so -Wl,-rpath,$HERE
program weak '__attribute__((weak)) int cudaMallocHost(); int main(void) { puts(cudaMallocHost ? "GPU" : "CPU"); }'
for release in 13.0 13.2; do
    cp $FAKE/runtime-$release/$SONAME_13 libcudart-$release.so
    $PATCHELF --set-soname libcudart-$release.so libcudart-$release.so
done
program two 'int main(void) { puts(getenv("LD_PRELOAD")); }' -include stdlib.h ./libcudart-13.?.so -Wl,-rpath,$HERE

expect under ./variable <<<stored
expect under ./weak <<<CPU
expect under ./two <<<"$T/sandbox.so"
expect under $CUDASHIM run ./weak <<<CPU
expect keep preloaded merged under --log info ./weak <<END
cudashim: ./weak tests whether cudaMallocHost exists, *, so the shim is not preloaded
END

# A child's files cannot be seen.
expect under /bin/sh -c ./weak <<<GPU
expect under --no-preload /bin/sh -c './weak; ./variable' <<END
CPU
stored
END

# Without the preload this one could not start at all.
program needy '__attribute__((weak)) int cuInit(); int cudaGraphAddNode();
int main(void) { return cuInit == cudaGraphAddNode; }' $FAKE/runtime-12.9/$SONAME_12 -Wl,-z,now
expect under LD_LIBRARY_PATH=$HERE/old ./needy
