/* Faults that need the real allocator and kernel, so no sanitizer, valgrind or qemu. */
#include "harness.h"

TEST(each_allocation_may_fail)
{
    expect("for left in {0..40}; do on 13.2 none CUDASHIM_LOAD=lazy $T/faults none $left 2>>log; "
           "done | sort -u; [ $(grep -c 'returns CUDA_ERROR_NOT_FOUND' log) -ge 3 ]; head -1 log",
           "0\n500\ncudashim: the search for the CUDA driver ran out of memory\n", "");
}

TEST(descriptors_may_run_out)
{
    expect("on 13.2 none CUDASHIM_LOAD=lazy $T/faults descriptors", "500\n",
           "*cannot be opened: too many open files*\n");
}

TEST(the_loader_cache_is_read)
{
    expect("echo $FAKE/runtime-12.4 >conf; PATH=$PATH:/sbin ldconfig -X -f conf -C cache 2>log || "
           "[ -s cache ]; "
           "run SANDBOX_CACHE=$PWD/cache CUDASHIM_LOG=info $T/linked-12 library=12",
           "12040 *\n", "**runtime-12.4/libcudart.so.12 (loader cache)\n");
}
