# wipe OFFSET SIZE
wipe() {
    head -c $2 /dev/zero | dd of=bare bs=1 seek=$1 conv=notrunc status=none
}
cp $T/demo bare
wipe 40 8 # e_shoff
wipe 60 4 # e_shnum and e_shstrndx
expect on $LATEST 11.0 $CUDASHIM check -v bare <<END
**
cudaMallocAsync * missing *
**
exit: 1
END
