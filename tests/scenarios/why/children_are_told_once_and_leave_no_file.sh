program pooled 'int main() { void *memory; return cudaMallocAsync(&memory, 8L, 0L); }' \
    $FAKE/runtime-11.8/libcudart.so.11.0
machine LD_LIBRARY_PATH=$FAKE/driver-11.4:$FAKE/runtime-11.0
expect answer -- bash -c 'for _ in {1..1000}; do ./pooled; done' <<<'0 needed'
expect test "$(wc -l <output)" -lt 15
expect ls -A scratch
