# As RMM 24.10 does.
program pool "void *dlopen(), *dlsym(); $(references cudaFree)
    int main() { return !dlsym(dlopen(\"libcudart.so.11.0\", 1), \"cudaMallocFromPoolAsync\"); }" \
    $FAKE/runtime-11.8/libcudart.so.11.0 -ldl -s
machine LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.2
works ./pool
expect drop ^Needs checked pool <<<'It can run here.'

machine LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.0
expect works ./pool <<<'exit: 1'
expect checked pool <<END
It can run here, unless it cannot do without a function that it looks up.
*
Note: pool may look up cudaMallocFromPoolAsync with dlsym, *: $CUDASHIM run --stand-in 11 -- ./pool
END
works "$CUDASHIM run --stand-in 11 -- ./pool"
