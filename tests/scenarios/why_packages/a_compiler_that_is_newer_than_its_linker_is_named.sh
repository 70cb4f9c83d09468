host host
nvvm=$(find $CACHE/nvcc-13.5 -name libnvvm.so.4)
machine LD_LIBRARY_PATH=$FAKE/driver-13.0
failing() {
    answer -- sh -c "./host $*; exit 1"
}
expect failing $nvvm $CACHE/old-jitlink/lib/libnvJitLink.so.12 <<<'1 failed old-jitlink'
expect json report 'j["causes"][0]["text"]' <<<'*NVVM 13.5, *libnvJitLink.so.12 (CUDA 12.1)*'
advises '* install libnvJitLink.so.13'
expect failing $nvvm $CACHE/jitlink-13.5/lib/libnvJitLink.so.13 <<<'1 no-cause'
