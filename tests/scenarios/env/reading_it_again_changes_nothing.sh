driver machine 12.0
driver bad 12.0 803
runtime toolkit/lib64 12.0
for setting in A=b LD_LIBRARY_PATH=$HERE/machine LD_LIBRARY_PATH=$HERE/bad:$HERE/machine CUDASHIM_DRIVER=$HERE/machine; do
    expect run XDG_CACHE_HOME=$HERE/cache CUDA_HOME=$HERE/toolkit CUDASHIM_LOG=quiet $setting /bin/sh -ec "
        for round in 1 2; do eval \"\$($CUDASHIM env)\"; export -p >\$round; done; /usr/bin/diff 1 2"
done
