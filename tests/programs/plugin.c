/* Like a library from nvcc, it registers kernels while the loader's lock is held. */
void **__cudaRegisterFatBinary(void *image);
void __cudaUnregisterFatBinary(void **handle);
int cudaDeviceSynchronize(void);

static void **handle;

__attribute__((constructor)) static void load(void)
{
    handle = __cudaRegisterFatBinary(&handle);
}

__attribute__((destructor)) static void unload(void)
{
    __cudaUnregisterFatBinary(handle);
}

int work(void)
{
    return cudaDeviceSynchronize();
}
