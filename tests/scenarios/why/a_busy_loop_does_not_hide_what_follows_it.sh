# A process writes a bounded record, so no function may report one at each call.
program busy 'int main() {
    long attributes[32];
    for (int call = 0; call < 20000; call++) {
        void *found = 0;
        cudaFuncGetAttributes(attributes, main);
        cudaGetDriverEntryPoint("cuNoSuchFunction", &found, 0L, 0L);
    }
    return cudaFuncGetName(attributes, main) == 0;
}' $FAKE/runtime-12.9/libcudart.so.12
machine LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-12.0
answer ./busy >/dev/null
expect words 'j["stubs"]' <<<cudaFuncGetName
