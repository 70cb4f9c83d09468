runtime old 12.0
for release in 13.0 13.2; do
    cp $FAKE/runtime-$release/$SONAME_13 libcudart-$release.so
    $PATCHELF --set-soname libcudart-$release.so libcudart-$release.so
done
program two 'int main(void) { puts(getenv("LD_PRELOAD")); }' -include stdlib.h ./libcudart-13.?.so -Wl,-rpath,$HERE

expect under ./two <<<"$T/sandbox.so"
expect keep libcudashim under $CUDASHIM run ./two
expect keep preloaded merged under --log info ./two <<END
cudashim: */libcudart-13.2.so is a second CUDA 13 runtime, *, so the shim is not preloaded
END

# Without the preload this one could not start at all.
program needy 'int cudaGraphAddNode(), (*volatile late)() = cudaGraphAddNode; int main(void) { return 0; }' \
    ./libcudart-13.?.so $FAKE/runtime-12.9/$SONAME_12 -Wl,-z,now,-rpath,$HERE
expect under LD_LIBRARY_PATH=$HERE/old ./needy
