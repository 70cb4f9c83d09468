expect on none 12.4 $T/linked-12 library=0 library=12 library=13 library=9 <<END
0 no CUDA driver was found (there is no libcuda.so.1)
12040 $FAKE/runtime-12.4/*
0 no CUDA 13 runtime was found (*)
0 the shim knows no such major version
END
