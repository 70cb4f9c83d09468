driver system 12.0
user program cuMemBatchDecompressAsync $FAKE/driver-13.0/libcuda.so.1
machine LD_LIBRARY_PATH=$HERE/system
is_broken old-driver 'undefined symbol' ./program program
expect json report 'j["commands"][-2]' <<<"$CUDASHIM install compat && $CUDASHIM run -- ./program"
expect json report 'j["advice"][-1]' <<<'Upgrade to * CUDA 12.8 (570.26) or later.'

driver conda/cuda-compat 13.0
machine_adds CONDA_PREFIX=$HERE/conda
is_broken old-driver 'undefined symbol' ./program program
advises "$CUDASHIM run -- ./program"
