good=$FAKE/runtime-12.9/libcudart.so.12

# refused CAUSE: the file ./bad, though a good runtime is on the path.
refused() {
    expect on $LATEST 12.9 CUDASHIM_RUNTIME=$PWD/bad $T/linked-12 cudaGetDeviceCount,@ <<END
cudaGetDeviceCount: 100 0
stderr: cudashim: CUDASHIM_RUNTIME: $PWD/bad $1
END
    rm -f bad
}

refused 'does not exist'

echo 'INPUT(libcudart.so.12)' >bad
refused 'is not an ELF library'

touch bad
refused 'is an empty file'

head -c 5000 $good >bad
refused 'is a truncated or damaged ELF file'

cp $good bad
printf '\x15' | dd of=bad bs=1 seek=18 conv=notrunc status=none # e_machine = EM_PPC64
refused 'is built for another architecture'

cp $FAKE/runtime-11.8/libcudart.so.11.0 bad
refused 'is a runtime of another major version, and the CUDA 12 runtime is needed'

cp $SHIM bad
refused 'is the shim itself'

cp $B/lib/cudashim/runtime-12/libcudart.so.12 bad
refused "is one of the shim's stand-ins"

cp $T/sandbox.so bad
refused 'is not a CUDA runtime'

mkfifo bad
refused 'is not a regular file'

ln -s bad bad
refused 'is a loop of symbolic links'

sed 's/libc\.so\.6/libx.so.6/' $good >bad
refused 'cannot be loaded: libx.so.6: cannot open shared object file: No such file or directory'
