driver machine 13.0
ln -s libcuda.so.1 machine/libcuda.so
for option in --fallback=bridge --fallback=emulate --fallback=stub; do
    expect drop CUDASHIM_FALLBACK run HOME=$HERE LD_LIBRARY_PATH=$HERE/machine $CUDASHIM env $option $T/static_12 <<END
export LD_PRELOAD=*/libcudashim.so.1*
export ASAN_OPTIONS=*
END
done
rm machine/libcuda.so
expect run HOME=$HERE LD_LIBRARY_PATH=$HERE/machine $CUDASHIM env <<END
export LD_PRELOAD=*/link-name.so*
export ASAN_OPTIONS=*
END
expect find . -name 'cudashim-*'
