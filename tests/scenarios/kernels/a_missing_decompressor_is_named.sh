for pair in 'zstd=zstd (libzstd.so.1)' 'lz4=LZ4 (liblz4.so.1)'; do
    image packed.fatbin ptx:75:9.5:${pair%=*}
    LIBRARIES='' expect loads STRICT_QUIET=1 module-file=packed.fatbin <<END
module-file: 222
stderr: cudashim: packed.fatbin has PTX 9.5, * no library can decompress it. Install ${pair#*=}, or a driver for CUDA 13.5
END
done
