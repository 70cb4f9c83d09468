library libcublas.so.12 ''
library user.so cuInit -L. -l:libcublas.so.12
rm libcublas.so.12
expect on $LATEST none $CUDASHIM check user.so <<END
**
  - libcublas.so.12 is not installed, and user.so needs it.*
  - user.so calls cuInit, but nothing links the library that has it.

What to do, best first:
 1. Install libcublas.so.12:
      $CUDASHIM install libcublas.so.12
      $CUDASHIM run -- YOUR_COMMAND
 2. Link the files that call CUDA with -lcuda, -lcudart or -lcudashim.

*
exit: 1
END

# Both import what a static runtime imports, but only one has its strings.
echo 'const char *text = "cudaErrorInsufficientDriver";' >text.c
library static.so 'shm_open mkfifo dlvsym' text.c -w
library other.so 'shm_open mkfifo dlvsym' -w
expect run $CUDASHIM check static.so other.so <<END
It starts here, but finds no GPU: *
Note: static.so links cudart statically.
END

expect run LD_LIBRARY_PATH=$CACHE/link-stub-13.0/lib $CUDASHIM check $T/uses/iree-12-nvidia <<END
**is the toolkit's link stub*
**
exit: 1
END
