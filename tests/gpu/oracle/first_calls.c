/* A bridge as the first call of a process: it starts CUDA, and takes no memory on any GPU. */
#include "oracle.h"

SECTION(fresh_process)
{
    int is_active = -1;
#if CUDART_VERSION < 12000
    TRY(cudaDeviceGetDefaultMemPool(&(cudaMemPool_t){0}, 0));
#elif CUDART_VERSION < 13000
    TRY(cudaLibraryLoadData(&(cudaLibrary_t){0}, SQUARE_PTX, NULL, NULL, 0, NULL, NULL, 0));
#else
    TRY(cudaDeviceGetDevResource(0, &(cudaDevResource){0}, cudaDevResourceTypeSm));
#endif
    CHECK(cuDevicePrimaryCtxGetState(0, &(unsigned){0}, &is_active));
    SHOW(is_active);
}
