/* Twins but for their flags, which the driver takes in 64 bits: the upper half must be cleared. */
#include "serve/bridge/bridge.h"

int bridge_cudaMemPoolExportToShareableHandle(void *handle, void *pool, int type, unsigned flags)
{
    return TWIN(TABLE_11, cuMemPoolExportToShareableHandle, handle, pool, type, flags);
}

int bridge_cudaMemPoolImportFromShareableHandle(void **pool, void *handle, int type, unsigned flags)
{
    return TWIN(TABLE_11, cuMemPoolImportFromShareableHandle, pool, handle, type, flags);
}
