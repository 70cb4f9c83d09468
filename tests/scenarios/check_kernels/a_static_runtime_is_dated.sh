# NVIDIA's own runtimes, on NVIDIA's own drivers, say what check must say.
STATIC_12=$CACHE/nvcc-12/lib/libcudart_static.a
STATIC_13=$CACHE/nvcc-$NEW_NVCC_RELEASE/lib/libcudart_static.a
LIBRARIES='-lstdc++ -ldl -lrt -lpthread'
counter twelve $STATIC_12 $LIBRARIES -s
counter thirteen $STATIC_13 $LIBRARIES -s
# A program may name a function of a later major, to look it up.
echo 'const char *late = "cuMemDiscardBatchAsync";' >late.c
counter curious late.c $STATIC_12 $LIBRARIES -s

machine LD_LIBRARY_PATH=$CACHE/driver-12.2/lib
is_fine ./twelve twelve
is_fine ./curious curious
is_broken driver-major 'status 35' ./thirteen thirteen
advises "$CUDASHIM install compat && $CUDASHIM run -- ./thirteen"
expect json report 'j["advice"][1]' <<<'* replace thirteen, which needs CUDA 13, with a build for CUDA 12.'
expect json report 'j["advice"][-1]' <<<'Upgrade to * CUDA 13.0 (580.65.06) *'
machine LD_LIBRARY_PATH=$CACHE/driver-11.4/lib
is_broken driver-major 'status 35' ./twelve twelve
machine CUDASHIM_DRIVER=$REAL_DRIVER
is_broken off-path 'status 35' ./thirteen thirteen

counter whole -static $STATIC_13 $LIBRARIES -s 2>warnings
expect causes --driver 12.9 whole <<<'driver-major: False'
expect json report 'j["static_runtimes"][0]["version"]' <<<'13.*'
expect causes --driver 13.0 whole <<<True

# A static NVRTC holds the text of a header that names the runtime's errors, far from the runtime.
printf '%s\n' .section\ .rodata '.zero 3 << 20' '.string "cudaErrorInsufficientDriver = 35,"' >header.s
counter compiling $STATIC_13 -Wa,--noexecstack header.s $LIBRARIES -s
machine LD_LIBRARY_PATH=$CACHE/driver-12.2/lib
is_foretold driver-major 'status 35' ./compiling compiling
