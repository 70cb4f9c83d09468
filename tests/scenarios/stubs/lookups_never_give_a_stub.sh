# The last number is the flags, where 2 asks for the per-thread default stream.
expect on 11.0 none $T/linked-11 \
    lookup=cuStreamBeginCapture,10000,0 lookup=cuStreamBeginCapture,10010,2 \
    lookup=cuMemAllocAsync,11000,0 lookup=cuGraphUpload,11000,0 \
    lookup=cuMemAlloc,1000,0 lookup=cuInit,11010,0 lookup=cuInit,99000,0 \
    cuGetProcAddress,cuMemAllocAsync,@,11000,0 <<END
cuStreamBeginCapture at 10000: 0, cuStreamBeginCapture in libcuda.so.1
cuStreamBeginCapture at 10010: 0, cuStreamBeginCapture_v2_ptsz in libcuda.so.1
cuMemAllocAsync at 11000: 0, not found
cuGraphUpload at 11000: 0, not found
cuMemAlloc at 1000: 0, version too low
cuInit at 11010: 0, cuInit in libcuda.so.1
cuInit at 99000: 1, no result
cuGetProcAddress: 500 0
END
