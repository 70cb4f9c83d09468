# As RMM 24.10 does.
program pool "void *dlopen(), *dlsym(); $(references cudaFree)
    int main() { return !dlsym(dlopen(\"libcudart.so.11.0\", 1), \"cudaMallocFromPoolAsync\") && puts(\"no such function\"); }" \
    $FAKE/runtime-11.8/libcudart.so.11.0 -ldl -s
machine LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.2
works ./pool
expect drop ^Needs checked pool <<<'It can run here.'

machine LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.0
is_doubted late-lookup 'no such function' ./pool pool
expect json report 'j["doubts"][0]["names"]' 'j["notes"][0]["kind"]' <<<"['cudaMallocFromPoolAsync'] runtime-lookup"
advises "$CUDASHIM run --stand-in 11 -- ./pool"
advice_cures ./pool
expect keep '^Note' checked pool
