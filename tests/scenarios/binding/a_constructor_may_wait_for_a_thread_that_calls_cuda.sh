library nvidia.so $HERE/joins_a_thread.c $WITH_NVIDIA
library linked.so $HERE/joins_a_thread.c $WITH_SHIM
library embedded.so $HERE/joins_a_thread.c $WITH_ARCHIVE

# The libraries come and go with the plugin, a thousand times.
expect on 12.4 12.4 LD_PRELOAD=$SHIM $T/host reload ./nvidia.so
expect on 12.4 12.4 LD_PRELOAD=$SHIM CUDASHIM_DRIVER=$DRIVER CUDASHIM_RUNTIME=$RUNTIME \
    $T/host reload ./nvidia.so

cat >opens.c <<END
#include <dlfcn.h>
int main(int count, char **names)
{
    void *last = 0;
    for (int at = 1; at < count; at++)
        last = dlopen(names[at], RTLD_NOW);
    return ((int (*)(void))dlsym(last, "work"))();
}
END
program opens opens.c
program opens-with-cuda opens.c $WITH_NVIDIA
for plugin in ./linked.so ./embedded.so; do
    for preload in $SHIM $T/sandbox.so; do
        expect on 12.4 12.4 LD_PRELOAD=$preload ./opens-with-cuda $plugin
        expect run LD_PRELOAD=$preload ./opens $DRIVER $RUNTIME $plugin
    done
done

# NVIDIA's runtime gives its version without opening the driver, so the shim must not open it either.
echo 'int cuDriverGetVersion(int *version) { return *version = 12040, 0; }' >own_answer.c
library runtime-only.so -Wl,-Bsymbolic $HERE/joins_a_thread.c own_answer.c $RUNTIME
expect on 12.4 12.4 LD_PRELOAD=$SHIM ./opens ./runtime-only.so
