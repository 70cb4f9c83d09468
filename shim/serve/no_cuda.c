/* The stubs that let a program start, find no device and say so, on a machine with no CUDA. */
#include "base/cuda_calls.h"
#include "dispatch/last_error.h"
#include "find/library.h"

#include <stddef.h>

/* The errors that can arise with no library. Programs match on NVIDIA's wording. */
static const struct error_text {
    int status;
    char driver_name[28], runtime_name[28], description[36];
} error_texts[] = {
    {STATUS_SUCCESS, "CUDA_SUCCESS", "cudaSuccess", "no error"},
    {STATUS_INVALID_VALUE, "CUDA_ERROR_INVALID_VALUE", "cudaErrorInvalidValue", "invalid argument"},
    {STATUS_OUT_OF_MEMORY, "CUDA_ERROR_OUT_OF_MEMORY", "cudaErrorMemoryAllocation",
     "out of memory"},
    {STATUS_NOT_INITIALIZED, "CUDA_ERROR_NOT_INITIALIZED", "cudaErrorInitializationError",
     "initialization error"},
    {STATUS_NO_DEVICE, "CUDA_ERROR_NO_DEVICE", "cudaErrorNoDevice",
     "no CUDA-capable device is detected"},
    {STATUS_NOT_FOUND, "CUDA_ERROR_NOT_FOUND", "cudaErrorSymbolNotFound", "named symbol not found"},
    {STATUS_NOT_SUPPORTED, "CUDA_ERROR_NOT_SUPPORTED", "cudaErrorNotSupported",
     "operation not supported"},
};

static const char unrecognized[] = "unrecognized error code";

static const struct error_text *find_text(int status)
{
    for (size_t at = 0; at < sizeof error_texts / sizeof *error_texts; at++)
        if (error_texts[at].status == status)
            return &error_texts[at];
    return NULL;
}

/* Never NULL, even on failure: callers print it unchecked. */
static int give_text(const char **out, const char *text)
{
    if (out)
        *out = text ? text : unrecognized;
    return out && text ? STATUS_SUCCESS : STATUS_INVALID_VALUE;
}

static int give_number(int *out, int number, int status)
{
    if (!out)
        return STATUS_INVALID_VALUE;
    *out = number;
    return status;
}

int stub_cuGetErrorName(int status, const char **name)
{
    const struct error_text *text = find_text(status);
    return give_text(name, text ? text->driver_name : NULL);
}

int stub_cuGetErrorString(int status, const char **description)
{
    const struct error_text *text = find_text(status);
    return give_text(description, text ? text->description : NULL);
}

const char *stub_cudaGetErrorName(int status)
{
    const struct error_text *text = find_text(status);
    return text ? text->runtime_name : unrecognized;
}

const char *stub_cudaGetErrorString(int status)
{
    const struct error_text *text = find_text(status);
    return text ? text->description : unrecognized;
}

int stub_cuInit(unsigned flags)
{
    (void)flags;
    return STATUS_NO_DEVICE;
}

int stub_cuDriverGetVersion(int *version)
{
    return give_number(version, 0, STATUS_SUCCESS);
}

int stub_cuDeviceGetCount(int *count)
{
    return give_number(count, 0, STATUS_NO_DEVICE);
}

int stub_cudaGetDeviceCount(int *count)
{
    return last_error_record(TABLE_NONE, give_number(count, 0, STATUS_NO_DEVICE));
}

int stub_cudaDriverGetVersion(int *version)
{
    int status = give_number(version, library_version(TABLE_DRIVER), STATUS_SUCCESS);
    return last_error_record(TABLE_NONE, status);
}

int stub_cudaGetLastError(void)
{
    return last_error_take(TABLE_NONE);
}

int stub_cudaPeekAtLastError(void)
{
    return last_error_peek(TABLE_NONE);
}

struct channel_format stub_cudaCreateChannelDesc(int x, int y, int z, int w, int kind)
{
    return (struct channel_format){x, y, z, w, kind};
}

/* nvcc's code reads and writes through the handle. */
void **stub___cudaRegisterFatBinary(void *wrapper)
{
    static void *handle;
    (void)wrapper;
    return &handle;
}

/* If these two failed, <<<...>>> would skip its launch call, which is what records an error. */
static _Thread_local struct {
    struct dim3 grid, block;
    size_t shared_bytes;
    void *stream;
} pushed;

unsigned stub___cudaPushCallConfiguration(struct dim3 grid, struct dim3 block, size_t shared_bytes,
                                          void *stream)
{
    pushed.grid = grid;
    pushed.block = block;
    pushed.shared_bytes = shared_bytes;
    pushed.stream = stream;
    return 0;
}

int stub___cudaPopCallConfiguration(struct dim3 *grid, struct dim3 *block, size_t *shared_bytes,
                                    void **stream)
{
    if (!grid || !block || !shared_bytes || !stream)
        return last_error_record(TABLE_NONE, STATUS_INVALID_VALUE);
    *grid = pushed.grid;
    *block = pushed.block;
    *shared_bytes = pushed.shared_bytes;
    *stream = pushed.stream;
    return STATUS_SUCCESS;
}
