good=$FAKE/runtime-12.9/libcudart.so.12

# judged COMMAND LIBRARY: what the command, and then the library, say of the file ./bad.
judged() {
    expect run $CUDASHIM check bad <<END
stderr: cudashim: bad $1
exit: 2
END
    expect on $LATEST none CUDASHIM_RUNTIME=$PWD/bad $T/linked-12 cudaGetDeviceCount,@ <<END
cudaGetDeviceCount: 100 0
stderr: cudashim: CUDASHIM_RUNTIME: $PWD/bad ${2:-$1}
END
}
# patched OFFSET BYTES
patched() {
    cp $good bad
    printf %b "$2" | dd of=bad bs=1 seek=$1 conv=notrunc status=none
}
damaged='is a truncated or damaged ELF file'

# Past its end a mapped file reads as zeros, so a short header must not pass for one of another type.
for size in 4 5 6 7 16 17 20 63; do
    head -c $size $good >bad
    judged "$damaged"
done
head -c 3 $good >bad
judged 'is not an ELF file' 'is not an ELF library'

# The class, the byte order and the version; then the offset and the number of the segments.
for patch in '4 \x00' '4 \x03' '5 \x00' '5 \x03' '6 \x00' '6 \x02' '32 \x00' '32 \x41' '39 \x7f' \
    '56 \x00\x00' '56 \xff\xff'; do
    patched $patch
    judged "$damaged"
done
for patch in '4 \x01' '5 \x02'; do
    patched $patch
    judged 'is not a 64-bit little-endian ELF file' 'is built for another architecture'
done
patched 16 '\x01'
judged 'is not a program or a shared library' 'is not a shared library'
