# A profiler hooks a few calls, under the runtime's own symbol version.
echo 'libcudart.so.12 { global: cuda*; };' >tool.map
library_defining libtool.so 'cudaGetLastError cudaMalloc' -Wl,--version-script,tool.map
expect on $LATEST 12.4 LD_PRELOAD=$PWD/libtool.so $T/linked-12 library=12 <<END
12040 $FAKE/runtime-12.4/libcudart.so.12
END
