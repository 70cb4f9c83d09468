# It happens in a constructor, also in programs that never use the GPU.
expect on $LATEST 12.9 $T/host $T/linked-12.so __cudaRegisterFunction loaded <<END
__cudaRegisterFunction: 0
*/libcudart.so.12
END
