mkdir d
cp $T/demo d/good
for size in 4 63 200 3000; do head -c $size $T/demo >d/cut$size; done
echo >text
expect keep ^cudaMallocAsync on $LATEST 11.0 $CUDASHIM check -v d text absent '' <<END
cudaMallocAsync * d/good
stderr: cudashim: d/cut200 is a truncated or damaged ELF file
stderr: cudashim: d/cut3000 is a *
stderr: cudashim: d/cut4 is a *
stderr: cudashim: d/cut63 is a *
stderr: cudashim: text is not an ELF file
stderr: cudashim: absent cannot be read: No such file or directory
stderr: cudashim:  cannot be read: *
exit: 2
END
