# The slots are filled by a relocation that nothing refers to.
# each: LINKER in $LINKERS
for form in -pie -no-pie; do
    link_call cudaDeviceReset -l:libcudashim12.a -ldl -lpthread -fPIE $form -fuse-ld=$LINKER \
        -Wl,--gc-sections,-z,lazy
    expect on $LATEST 12.4 FAKE_TRACE=0 ./main <<END
runtime 12.4: cudaDeviceReset()
END
done
