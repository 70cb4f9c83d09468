# each: LINKER in $LINKERS
unpack source
library=build/lib/libcudashim.so.1
if make -s -j4 -C source CFLAGS=-O0 LDFLAGS=-fuse-ld=$LINKER $library 2>log; then
    expect keep ^runtime run LD_PRELOAD=$PWD/source/$library FAKE_TRACE=0 \
        LD_LIBRARY_PATH=$FAKE/driver-$LATEST:$FAKE/runtime-$NEWEST_12:$FAKE/runtime-$NEWEST_13 \
        $T/nvidia-12 plugin=$T/nvidia-13.so cudaFree end cudaFree dlsym cudaFree <<END
runtime $NEWEST_13: cudaFree()
runtime $NEWEST_12: cudaFree()
runtime $NEWEST_12: cudaFree()
END
else
    expect cat log <<<'**link with GNU ld**'
    expect test ! -e source/$library
    expect test $LINKER != bfd
fi
