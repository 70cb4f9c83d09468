library libcublas.so.12 ''
library user.so cuInit -L. -l:libcublas.so.12
rm libcublas.so.12
expect on $LATEST none $CUDASHIM check user.so <<END
**
Missing: libcublas.so.12, needed by user.so
Note: user.so calls the driver, but was never linked to it.
**Install libcublas.so.12, or add its directory to LD_LIBRARY_PATH: the shim does not cover it.
exit: 1
END

# Both import what a static runtime imports, but only one has its strings.
echo 'const char *text = "cudaErrorInsufficientDriver";' >text.c
library static.so 'shm_open mkfifo dlvsym' text.c -w
library other.so 'shm_open mkfifo dlvsym' -w
expect run $CUDASHIM check static.so other.so <<END
No CUDA function is imported. *
Note: static.so links cudart statically: *
END

expect run LD_LIBRARY_PATH=$CACHE/link-stub-13.0/lib $CUDASHIM check $T/uses/iree-12-nvidia <<END
**is the toolkit's link stub, not a driver: calls to it return 34.
**
exit: 1
END
