# nvcc 13.5's PTX for later GPUs, as the 12.9 driver would get it for older ones.
for build in ptx120a:90 ptx120a:70 lz4:61; do
    rm -f 1.ptx
    expect run LD_LIBRARY_PATH=$DECOMPRESSORS $K/retarget_file $K/new/${build%:*}.fatbin ${build#*:} 12090 <<END
1 retargeted, 0 refused, 0 with no PTX, 0 usable as they are
END
    expect $CACHE/nvcc-12/bin/ptxas -w -arch "$(sed -n 's/^.target //p' 1.ptx)" 1.ptx -o 1.cubin
    expect keep original_target merged readelf -sW 1.cubin <<<'* OBJECT * cudashim_original_target'
done
