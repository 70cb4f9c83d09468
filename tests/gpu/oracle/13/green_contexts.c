/* Execution contexts, and their streams and events. The first driver of 13 serves all of these. */
#include "green.h"

#include <stdatomic.h>
#include <unistd.h>

static int is_primary_active(void)
{
    int is_active = -1;
    CHECK(cuDevicePrimaryCtxGetState(0, &(unsigned){0}, &is_active));
    return is_active;
}

static void launch_marks(cudaStream_t in)
{
    struct cudaKernelNodeParamsV2 marks = marking_node(NULL).kernel;
    TRY(cudaLaunchKernel(marks.func, marks.gridDim, marks.blockDim, marks.kernelParams, 0, in));
}

static void ask_about(cudaExecutionContext_t context, cudaEvent_t event)
{
    int device = -1;
    unsigned long long id = 0;
    cudaDevResource resource = {0};
    BAD(cudaExecutionCtxGetDevice(&device, context));
    BAD(cudaExecutionCtxGetId(context, &id));
    BAD(cudaExecutionCtxGetDevResource(context, &resource, cudaDevResourceTypeSm));
    printf("device %d, id %llu\n", device, id);
    DUMP(resource.sm);
    BAD(cudaExecutionCtxGetDevResource(context, &resource, cudaDevResourceTypeWorkqueueConfig));
    DUMP(resource.wqConfig);
    BAD(cudaExecutionCtxSynchronize(context));
    BAD(cudaExecutionCtxStreamCreate(&(cudaStream_t){0}, context, 0, 0));
    BAD(cudaExecutionCtxRecordEvent(context, event));
    BAD(cudaExecutionCtxWaitEvent(context, event));
    SHOW(is_primary_active());
}

SECTION(green_life)
{
    cudaDevResource whole = {0}, parts[2] = {0}, found = {0};
    cudaDevResourceDesc_t description = NULL;
    cudaExecutionContext_t context = NULL, other = NULL;
    cudaStream_t made = NULL;
    int device = -1;
    unsigned long long id = 0;
    CHECK(cudaDeviceGetDevResource(0, &whole, cudaDevResourceTypeSm));
    CHECK(cudaDevSmResourceSplitByCount(parts, &(unsigned){2}, &whole, NULL, 0, 8));
    TRY(cudaDevResourceGenerateDesc(&description, parts, 2));
    TRY(cudaGreenCtxCreate(&context, description, 0, 0));
    TRY(cudaExecutionCtxGetDevice(&device, context));
    TRY(cudaExecutionCtxGetId(context, &id));
    TRY(cudaExecutionCtxGetDevResource(context, &found, cudaDevResourceTypeSm));
    printf("device %d, id %llu, %u multiprocessors\n", device, id, found.sm.smCount);
    TRY(cudaExecutionCtxStreamCreate(&made, context, 0, 0));
    launch_marks(made);
    TRY(cudaExecutionCtxSynchronize(context));
    TRY(cudaStreamQuery(made));
    SHOW(processors_used());
    TRY(cudaStreamDestroy(made));
    TRY(cudaExecutionCtxDestroy(context));

    BAD(cudaDevResourceGenerateDesc(NULL, parts, 1));
    BAD(cudaDevResourceGenerateDesc(&description, NULL, 1));
    BAD(cudaDevResourceGenerateDesc(&description, &(cudaDevResource){0}, 1));
    description = describe_processors(8);
    BAD(cudaGreenCtxCreate(NULL, description, 0, 0));
    BAD(cudaGreenCtxCreate(&other, NULL, 0, 0));
    BAD(cudaGreenCtxCreate(&other, description, NO_SUCH_DEVICE, 0));
    BAD(cudaGreenCtxCreate(&other, description, -1, 0));
    BAD(cudaGreenCtxCreate(&other, description, 0, 1));
    BAD(cudaDeviceGetExecutionCtx(NULL, NO_SUCH_DEVICE));
    BAD(cudaDeviceGetExecutionCtx(&other, NO_SUCH_DEVICE));
    BAD(cudaExecutionCtxDestroy(NULL));
    cudaExecutionContext_t primary = primary_context();
    BAD(cudaExecutionCtxDestroy(primary));
    ask_about(NULL, new_event());
}

static void use_streams_of(cudaExecutionContext_t context)
{
    cudaEvent_t event = new_event();
    cudaStream_t made = NULL;
    ask_about(context, event);
    for (unsigned given = 0; given < 3; given++) {
        unsigned flags = 9;
        int priority = 9;
        if (!BAD(cudaExecutionCtxStreamCreate(&made, context, given, -2 - 100 * (int)given)))
            continue;
        CHECK(cudaStreamGetFlags(made, &flags) || cudaStreamGetPriority(made, &priority));
        printf("flags %u, priority %d\n", flags, priority);
    }
    BAD(cudaExecutionCtxStreamCreate(NULL, context, 0, 0));
    BAD(cudaExecutionCtxGetDevice(NULL, context));
    BAD(cudaExecutionCtxGetId(context, NULL));
    BAD(cudaExecutionCtxGetDevResource(context, NULL, cudaDevResourceTypeSm));
    BAD(cudaExecutionCtxGetDevResource(context, &(cudaDevResource){0}, 7));
    BAD(cudaExecutionCtxRecordEvent(context, NULL));
    BAD(cudaExecutionCtxWaitEvent(context, NULL));

    made = new_stream_in(context);
    struct cudaKernelNodeParamsV2 marks = marking_node(NULL).kernel;
    cudaLaunchConfig_t launch = {marks.gridDim, marks.blockDim, .stream = made};
    TRY(cudaLaunchKernelExC(&launch, marks.func, marks.kernelParams));
    SHOW(processors_used());
    TRY(cudaLaunchCooperativeKernel(marks.func, (dim3){32, 1, 1}, marks.blockDim,
                                    marks.kernelParams, 0, made));
    SHOW(processors_used() <= 16);
    BAD(cudaLaunchCooperativeKernel(marks.func, (dim3){256, 1, 1}, marks.blockDim,
                                    marks.kernelParams, 0, made));
    SHOW(processors_used() > 0);

    unsigned *block = NULL, copied = 0;
    TRY(cudaMallocAsync((void **)&block, sizeof *block, made));
    TRY(cudaMemsetAsync(block, 5, sizeof *block, made));
    TRY(cudaMemcpyAsync(&copied, block, sizeof *block, cudaMemcpyDefault, made));
    TRY(cudaFreeAsync(block, made));
    TRY(cudaEventRecord(event, made));
    TRY(cudaEventSynchronize(event));
    SHOW(copied);

    cudaGraph_t captured = NULL;
    CHECK(cudaStreamBeginCapture(made, cudaStreamCaptureModeGlobal));
    launch_marks(made);
    TRY(cudaDeviceGetExecutionCtx(&(cudaExecutionContext_t){0}, 0));
    TRY(cudaExecutionCtxStreamCreate(&(cudaStream_t){0}, context, 0, 0));
    CHECK(cudaStreamEndCapture(made, &captured));
    SHOW(processors_used_by(instantiate(captured)));
    CHECK(cudaStreamBeginCapture(made, cudaStreamCaptureModeGlobal));
    BAD(cudaExecutionCtxRecordEvent(context, event));
    SHOW(end_capture(made));
}

SECTION(green_streams)
{
    cudaExecutionContext_t green = new_green_context(16);
    use_streams_of(green);
    use_streams_of(primary_context());
    cudaStream_t orphan = new_stream_in(green);
    TRY(cudaExecutionCtxDestroy(green));
    /* Earlier drivers leave the stream dangling. */
    if (driver_version() >= 13010) {
        BAD(cudaStreamQuery(orphan));
        BAD(cudaMemsetAsync(values, 0, sizeof *values, orphan));
        TRY(cudaStreamDestroy(orphan));
    }
}

static atomic_int is_gate_open;

/* It gives up after two seconds, so that a wrong wait shows as a difference and not as a hang. */
static void wait_at_gate(void *unused)
{
    (void)unused;
    for (int tries = 0; !is_gate_open && tries < 2000; tries++)
        usleep(1000);
}

static int is_reached_soon(cudaEvent_t event)
{
    for (int tries = 0; tries < 100 && cudaEventQuery(event) == cudaErrorNotReady; tries++)
        usleep(1000);
    return cudaEventQuery(event) == cudaSuccess;
}

/* One green context is held up. That must hold up the primary one, but not its sibling. */
SECTION(green_order)
{
    cudaExecutionContext_t held = new_green_context(8), sibling = new_green_context(8),
                           primary = primary_context();
    cudaStream_t in_held = new_stream_in(held), in_sibling = new_stream_in(sibling);
    cudaEvent_t of_held = new_event(), of_sibling = new_event(), of_primary = new_event(),
                later = new_event();
    CHECK(cudaLaunchHostFunc(in_held, wait_at_gate, NULL));
    TRY(cudaExecutionCtxRecordEvent(held, of_held));
    TRY(cudaExecutionCtxRecordEvent(sibling, of_sibling));
    TRY(cudaExecutionCtxSynchronize(sibling));
    SHOW(is_reached_soon(of_sibling));
    SHOW(is_reached_soon(of_held));
    TRY(cudaExecutionCtxWaitEvent(sibling, of_held));
    CHECK(cudaEventRecord(later, in_sibling));
    SHOW(is_reached_soon(later));
    CHECK(cudaEventRecord(of_sibling, stream));
    SHOW(is_reached_soon(of_sibling));
    TRY(cudaExecutionCtxRecordEvent(primary, of_primary));
    SHOW(is_reached_soon(of_primary));
    is_gate_open = 1;
    TRY(cudaExecutionCtxSynchronize(primary));
    TRY(cudaEventQuery(later));
}

SECTION(fresh_green_primary)
{
    cudaExecutionContext_t context = NULL, again = NULL;
    CUcontext current = NULL;
    TRY(cudaDeviceGetExecutionCtx(&context, 0));
    ask_about(context, NULL);
    CHECK(cudaSetDevice(0) || cuCtxGetCurrent(&current));
    SHOW((void *)current == context);
    CHECK(cudaDeviceReset());
    ask_about(context, NULL);
    TRY(cudaDeviceGetExecutionCtx(&again, 0));
    SHOW(again == context);
    ask_about(again, NULL);
    /* If the bridge had kept a hold of its own, the runtime's would not be the last. */
    CHECK(cuDevicePrimaryCtxRelease(0));
    SHOW(is_primary_active());
}

SECTION(fresh_green_context)
{
    cudaExecutionContext_t context = new_green_context(16);
    ask_about(context, NULL);
    TRY(cudaExecutionCtxDestroy(context));
    SHOW(is_primary_active());
    context = new_green_context(16);
    CHECK(cudaSetDevice(0));
    keep_context();
    BAD(cudaDeviceReset());
    ask_about(context, NULL);
}
