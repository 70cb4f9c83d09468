expect run $T/linked-12 lookup=cuInit,12000,0 lookup=cuMemAlloc,12000,0 <<END
cuInit at 12000: 0, cuInit in libcudashim.so.1
cuMemAlloc at 12000: 0, not found
END
