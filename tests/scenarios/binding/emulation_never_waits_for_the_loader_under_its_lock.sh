cat >tool.c <<END
#include <dlfcn.h>
int cuEventRecord(void *event, void *stream)
{
    return ((int (*)(void *, void *))dlsym(RTLD_NEXT, "cuEventRecord"))(event, stream);
}
END
library tool.so tool.c
library plugin.so -DPLUGIN $HERE/allocates_while_loading.c $WITH_SHIM
program host -rdynamic $HERE/allocates_while_loading.c $WITH_SHIM
expect on 11.0 none LD_PRELOAD=$SHIM:$PWD/tool.so CUDASHIM_FALLBACK=emulate ./host ./plugin.so
