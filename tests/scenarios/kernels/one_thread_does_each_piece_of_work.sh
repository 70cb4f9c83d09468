# Sixteen threads make the first call.
image large.fatbin ptx:75:9.5:zstd:large
expect jobs_of compiles FAKE_JITLINK_WORK=30 register=large.fatbin{,,,} race <<<4

image vast.fatbin ptx:75:9.5:zstd:vast
expect keep 'was lowered' merged loads CUDASHIM_LOG=info register=vast.fatbin race <<<'cudashim: * was lowered *'

# Eight threads load one image.
image newer.ptx ptx:75:9.5
expect jobs_of strict 13.0 $NEWEST_13 CUDASHIM_JITLINK=$FAKE_JITLINK FAKE_JITLINK_WORK=100 HOME=$PWD \
    $K/during-13 threads newer.ptx 0 <<<1
