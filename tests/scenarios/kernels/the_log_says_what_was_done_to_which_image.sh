image newer.fatbin ptx:75:9.5:zstd
expect keep 'PTX|zstd' merged loads CUDASHIM_LOG=info STRICT_QUIET=1 module-file=newer.fatbin \
    register=newer.fatbin launch <<END
cudashim: libzstd.so.1 is $DECOMPRESSORS/libzstd.so.1
cudashim: newer.fatbin: its PTX 9.5 was lowered to the driver's version
cudashim: the image at */loads-13+0x*: its PTX 9.5 was lowered to the driver's version
END
