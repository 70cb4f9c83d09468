# The first plugin fails. Then the second plugin, the first, and the program each read their error.
cp $T/static-11.so second.so
expect on 11.0 11.0 LD_PRELOAD=$SHIM CUDASHIM_LOG=quiet $T/nvidia-11 \
    plugin=$T/static-11.so cudaGraphUpload \
    plugin=$PWD/second.so cudaGetLastError end \
    cudaGetLastError end \
    cudaGetLastError <<END
cudaGraphUpload: 801
cudaGetLastError: 0
cudaGetLastError: 801
cudaGetLastError: 0
END
