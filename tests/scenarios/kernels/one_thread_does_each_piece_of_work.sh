# Sixteen threads make the first call.
image large.fatbin ptx:75:9.5:zstd:large
echo /bin/sleep 0.1 >ptxas.hook
expect jobs_of assembles register=large.fatbin{,,,} race <<<4

image vast.fatbin ptx:75:9.5:zstd:vast
expect keep 'was lowered' merged loads CUDASHIM_LOG=info register=vast.fatbin race <<<'cudashim: * was lowered *'

# Eight threads load one image, in each of three processes that share a cache.
image newer.ptx ptx:75:9.5
ranks() {
    local rank started=()
    for rank in 1 2 3; do
        KEEPS_LOG=yes strict 13.0 $NEWEST_13 CUDASHIM_PTXAS=$PWD/toolkit HOME=$PWD $K/during-13 threads newer.ptx &
        started+=($!)
    done
    for rank in "${started[@]}"; do wait $rank; done
}
expect jobs_of ranks <<<1
