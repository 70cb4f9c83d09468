# each: LINKER in $LINKERS
link_call cudaDeviceReset -lcudashim12 -fuse-ld=$LINKER
expect on $LATEST 12.4 FAKE_TRACE=0 ./main <<END
runtime 12.4: cudaDeviceReset()
END

needed main >libraries
expect grep libcuda libraries <<END
libcudashim.so.1
END
