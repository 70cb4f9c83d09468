cp -r $ROOT/shim/python/cudashim .
ln -s $B/bin $B/lib cudashim
mkdir stubs
ln -s $CACHE/link-stub-13.0/lib/libcuda.so.1 stubs/libcuda.so
export LD_LIBRARY_PATH=$PWD/stubs:$REAL_DRIVER XDG_CACHE_HOME=$PWD CUDA_VISIBLE_DEVICES=-1
python=$CACHE/trials/bin/python
ask='from numba import cuda; cuda.is_available(); print(cuda.cuda_error())'

expect $python -c "$ask" <<<'*(34)'
expect $CUDASHIM run -- $python -c "$ask" <<<'*(100)'
expect $python -B -c "import cudashim; cudashim.activate(); $ask" <<<'*(100)'
