# each: STYLE in sysv gnu
library_defining lib/libcuda.so.1 'cuInit cuCtxSynchronize' -Wl,--hash-style=$STYLE
expect run LD_LIBRARY_PATH=$PWD/lib $T/linked-12 cuInit route=cuCtxSynchronize route=cuMemFree_v2 <<END
cuInit: 0
forwarded
stub
END
