# As conda's compilers do by default.
unpack source
library=build/lib/libcudashim.so.1
make -s -j4 -C source CFLAGS='-O0 -ffunction-sections -fdata-sections' LDFLAGS=-Wl,--gc-sections $library
expect run LD_PRELOAD=$PWD/source/$library LD_LIBRARY_PATH=$OLD_RUNTIME $T/demo <<<"$STARTED"
