/* Twins but for their flags, which the driver takes in 64 bits: the upper half must be cleared. */
#include "serve/bridge/bridge.h"

int bridge_cudaMemPoolExportToShareableHandle(enum table table, void *handle, void *pool, int type,
                                              unsigned flags)
{
    return CONTEXTLESS(table, DRIVER(cuMemPoolExportToShareableHandle, handle, pool, type, flags));
}

int bridge_cudaMemPoolImportFromShareableHandle(enum table table, void **pool, void *handle,
                                                int type, unsigned flags)
{
    return CONTEXTLESS(table,
                       DRIVER(cuMemPoolImportFromShareableHandle, pool, handle, type, flags));
}
