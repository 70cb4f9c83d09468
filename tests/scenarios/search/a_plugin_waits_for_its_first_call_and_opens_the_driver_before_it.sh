expect on $LATEST 12.9 $T/host $T/linked-12.so loaded cudaFree loaded <<END
cudaFree: 0
*/libcudart.so.12
*/libcuda.so.1
END
