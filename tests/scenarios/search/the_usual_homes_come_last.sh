mkdir -p conda/lib toolkit/lib64
cp $FAKE/runtime-12.1/libcudart.so.12 conda/lib
cp $FAKE/runtime-12.2/libcudart.so.12 toolkit/lib64

expect on none 12.9 CONDA_PREFIX=$PWD/conda $T/linked-12 library=12 <<<'12090 *'
expect run CONDA_PREFIX=$PWD/conda CUDA_HOME=$PWD/toolkit $T/linked-12 library=12 <<<'12010 *'
expect run CUDA_PATH=$PWD/toolkit/ $T/linked-12 library=12 <<<'12020 *'

# The shim's own directory is one of them.
cp $SHIM conda/lib
expect run LD_PRELOAD=$PWD/conda/lib/libcudashim.so.1 $T/linked-12 library=12 <<<'12010 *'
