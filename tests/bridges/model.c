#include "model.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAMES = 128, MAX_BLOCKS = 4096, BLOCK_SPACING = 1 << 28 };

struct model model = {.capacity = 1 << 30};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct record {
    struct fake_call latest;
    int count;
} records[MAX_NAMES];
static struct {
    const char *name;
    int index;
    void *to;
    size_t size;
} copied;
static struct {
    const char *name;
    int index;
    size_t offset;
    const void *from;
    size_t size;
} filled;
static struct {
    size_t size;
    uint64_t id;
} blocks[MAX_BLOCKS];
static uint64_t latest_id;

void model_start(const char *driver, const char *runtime, const char *fallback)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/fake/driver-%s", getenv("T"), driver);
    setenv("CUDASHIM_DRIVER", path, 1);
    snprintf(path, sizeof path, "%s/fake/runtime-%s", getenv("T"), runtime);
    setenv("CUDASHIM_RUNTIME", path, 1);
    setenv("CUDASHIM_FALLBACK", fallback, 1);
    setenv("CUDASHIM_LOG", "quiet", 1);
}

void model_reset(void)
{
    memset(blocks, 0, sizeof blocks);
    model.allocated = 0;
    model.events = 0;
}

static struct record *record_of(const char *name)
{
    struct record *record = records;
    while (record->count && strcmp(record->latest.name, name) != 0)
        record++;
    return record;
}

int times_called(const char *name)
{
    return record_of(name)->count;
}

uintptr_t argument(const char *name, int index)
{
    ck_assert_msg(times_called(name), "%s was not called", name);
    return record_of(name)->latest.words[index];
}

int int_argument(const char *name, int index)
{
    return (int)argument(name, index);
}

void fill_argument(const char *name, int index, size_t offset, const void *from, size_t size)
{
    filled = (__typeof__(filled)){name, index, offset, from, size};
}

void copy_argument(const char *name, int index, void *to, size_t size)
{
    copied = (__typeof__(copied)){name, index, to, size};
}

static int allocate(uintptr_t *address, size_t size)
{
    size_t slot = 1;
    while (slot < MAX_BLOCKS && blocks[slot].id)
        slot++;
    if (slot == MAX_BLOCKS || size > model.capacity - model.allocated)
        return CUDA_ERROR_OUT_OF_MEMORY;
    blocks[slot] = (__typeof__(*blocks)){size, ++latest_id};
    model.allocated += size;
    *address = slot * BLOCK_SPACING;
    return CUDA_SUCCESS;
}

static size_t slot_at(uintptr_t address)
{
    size_t slot = address / BLOCK_SPACING;
    return slot < MAX_BLOCKS && blocks[slot].id ? slot : 0;
}

static int release(size_t slot)
{
    model.allocated -= blocks[slot].size;
    blocks[slot] = (__typeof__(*blocks)){0};
    return slot ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

#define IS(function) (strcmp(call->name, #function) == 0)
#define GIVE(type, index, value) (*(type *)w[index] = (value), 0)

static long answer_about_memory(const struct fake_call *call)
{
    const uintptr_t *w = call->words;
    if (IS(cuMemAlloc_v2) || IS(cudaMalloc))
        return allocate((uintptr_t *)w[0], w[1]);
    if (IS(cuMemFree_v2) || IS(cudaFree))
        return release(slot_at(w[0]));
    if (IS(cuPointerGetAttribute) && !slot_at(w[2]))
        return CUDA_ERROR_INVALID_VALUE;
    if (IS(cuPointerGetAttribute) && w[1] == CU_POINTER_ATTRIBUTE_BUFFER_ID)
        return GIVE(uint64_t, 0, blocks[slot_at(w[2])].id);
    if (IS(cuEventCreate))
        return GIVE(uintptr_t, 0, ++model.events);
    if (IS(cuEventQuery))
        return model.is_gpu_busy ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
    if (IS(cuStreamIsCapturing))
        return GIVE(int, 1, model.is_capturing);
    if (IS(cuStreamGetCtx))
        return GIVE(uintptr_t, 1, CONTEXT);
    if (IS(cudaGetSymbolAddress) || IS(cudaGetSymbolSize))
        return GIVE(uintptr_t, 0, IS(cudaGetSymbolSize) ? 16 : SYMBOL_ADDRESS);
    model.events -= IS(cuEventDestroy_v2);
    return 0;
}

static long answer_about_contexts(const struct fake_call *call)
{
    const uintptr_t *w = call->words;
    if (IS(cuDevicePrimaryCtxRetain) || IS(cuGreenCtxCreate))
        return GIVE(uintptr_t, 0, IS(cuGreenCtxCreate) ? GREEN_CONTEXT : CONTEXT);
    if (IS(cuCtxFromGreenCtx))
        return w[1] == GREEN_CONTEXT ? GIVE(uintptr_t, 0, w[1]) : CUDA_ERROR_INVALID_CONTEXT;
    return answer_about_memory(call);
}

/* As runtimes before 12.8 do. It is the first or the second argument, or in a node's parameters. */
static bool refuses_library_kernel(const struct fake_call *call)
{
    const uintptr_t *w = call->words;
    int node = IS(cudaGraphAddKernelNode)             ? 4
               : IS(cudaGraphExecKernelNodeSetParams) ? 2
                                                      : IS(cudaGraphKernelNodeSetParams);
    const void *in_node = node ? ((struct cudaKernelNodeParams *)w[node])->func : NULL;
    return call->major == 12 && ((w[0] == (uintptr_t)LIBRARY_KERNEL &&
                                  (IS(cudaFuncSetAttribute) || strstr(call->name, "Launch"))) ||
                                 in_node == LIBRARY_KERNEL ||
                                 (w[1] == (uintptr_t)LIBRARY_KERNEL &&
                                  (IS(cudaFuncGetAttributes) || strstr(call->name, "Occupancy"))));
}

static long answer(const struct fake_call *call)
{
    const uintptr_t *w = call->words;
    if (model.failing && strcmp(call->name, model.failing) == 0)
        return model.failure;
    if (refuses_library_kernel(call))
        return cudaErrorInvalidDeviceFunction;
    if (call->major)
        model.is_uninitialised = false;
    if (model.is_uninitialised)
        return CUDA_ERROR_NOT_INITIALIZED;
    if (IS(cuMemAllocAsync) && !w[2] && !model.has_context)
        return CUDA_ERROR_INVALID_CONTEXT;
    if (IS(cuCtxGetCurrent))
        return GIVE(uintptr_t, 0, model.has_context ? CONTEXT : 0);
    if (IS(cudaDeviceGetLimit))
        model.has_context = true, model.is_context_inactive = false;
    if (model.is_context_inactive)
        return CUDA_ERROR_CONTEXT_IS_DESTROYED;
    if (IS(cuDeviceGet))
        return (int)w[1] == 0 || (int)w[1] == 1 ? 0 : CUDA_ERROR_INVALID_DEVICE;
    if (IS(cuCtxGetDevice) || IS(cuDeviceGetAttribute))
        return GIVE(int, 0, IS(cuCtxGetDevice) ? 0 : 1024);
    if (IS(cudaGetFuncBySymbol))
        return w[1] == (uintptr_t)HOST_KERNEL ? GIVE(uintptr_t, 0, FUNCTION)
                                              : cudaErrorInvalidDeviceFunction;
    if (IS(cudaGetKernel))
        return w[1] == (uintptr_t)HOST_KERNEL ? GIVE(const void *, 0, LIBRARY_KERNEL)
                                              : cudaErrorInvalidDeviceFunction;
    if (IS(cuKernelGetFunction))
        return w[1] == (uintptr_t)LIBRARY_KERNEL ? GIVE(uintptr_t, 0, LIBRARY_FUNCTION)
                                                 : CUDA_ERROR_INVALID_HANDLE;
    if (IS(cuFuncGetAttribute))
        return GIVE(int, 0, 100 + (int)w[1]);
    return answer_about_contexts(call);
}

bool fake_hook(struct fake_call *call)
{
    if (strstr(call->name, "LastError") || strstr(call->name, "GetVersion"))
        return false;
    pthread_mutex_lock(&lock);
    struct record *record = record_of(call->name);
    *record = (struct record){*call, record->count + 1};
    if (copied.name && strcmp(copied.name, call->name) == 0)
        memcpy(copied.to, (void *)call->words[copied.index], copied.size);
    if (filled.name && strcmp(filled.name, call->name) == 0)
        memcpy((char *)call->words[filled.index] + filled.offset, filled.from, filled.size);
    call->result = answer(call);
    pthread_mutex_unlock(&lock);
    return true;
}
