expect on none 12.4 $CUDASHIM info <<END
driver      none  no CUDA driver was found *
11 runtime  none *
12 runtime  12.4  */runtime-12.4/libcudart.so.12 (LD_LIBRARY_PATH)
* forwarded, 0 bridged, 0 emulated, * stubs
**
devices     none  there is no driver *
END
