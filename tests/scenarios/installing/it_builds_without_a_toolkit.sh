unpack source
expect make -s -j4 -C source CUDA_MAJOR=0
expect cat source/build/lib/libcudashim.so <<END
INPUT(cudashim/link/0.so)
END
expect cmp source/build/include/cudashim.h $B/include/cudashim.h
