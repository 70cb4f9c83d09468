/* cudaGraphNodeGetParams, on each type of node. */
#include "green.h"

/* Addresses differ from run to run, so the output names those that the section knows. */
static struct {
    const char *name;
    const void *address;
} known[16];
static int known_count;

#define KNOW(address) (known[known_count++] = (__typeof__(*known)){#address, address})

static void print_word(uint64_t word)
{
    for (int at = 0; at < known_count; at++)
        if (word == (uintptr_t)known[at].address) {
            printf(" %s", known[at].name);
            return;
        }
    /* No size or pair of sizes here lies in the range where Linux puts heaps and mappings. */
    if (word >> 44 && !(word >> 48))
        printf(" address");
    else
        printf(" %llx", (unsigned long long)word);
}

static struct cudaGraphNodeParams describe(cudaGraphNode_t node)
{
    struct cudaGraphNodeParams found;
    uint64_t words[sizeof found / sizeof(uint64_t)];
    memset(&found, 0xee, sizeof found);
    TRY(cudaGraphNodeGetParams(node, &found));
    memcpy(words, &found, sizeof words);
    for (size_t at = 0; at < sizeof words / sizeof *words; at++)
        print_word(words[at]);
    puts("");
    return found;
}

/* What the query gives must also do for a second node. */
static void add_and_describe(struct cudaGraphNodeParams given)
{
    cudaGraphNode_t node = NULL;
    CHECK(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &given));
    struct cudaGraphNodeParams found = describe(node);
    CHECK(cudaGraphCreate(&graph, 0));
    if (BAD(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &found)))
        describe(node);
}

SECTION(queries_of_kernels)
{
    cudaExecutionContext_t green = new_green_context(16), primary = primary_context();
    cudaLibrary_t library = NULL;
    cudaKernel_t square = NULL;
    CHECK(cudaLibraryLoadData(&library, SQUARE_PTX, NULL, NULL, 0, NULL, NULL, 0) ||
          cudaLibraryGetKernel(&square, library, "square"));
    known_count = 0;
    KNOW(green), KNOW(primary), KNOW(square), KNOW(kernel_mark_processor);
    for (int at = 0; at < 2; at++) {
        struct cudaGraphNodeParams launch = marking_node(at ? green : NULL);
        CHECK(cudaGraphCreate(&graph, 0));
        add_and_describe(launch);
        SHOW(processors_used_by(instantiate(graph)));
        launch.kernel.kern = square;
        add_and_describe(launch);
    }

    /* A query that works must leave an unread error as it was. */
    struct cudaGraphNodeParams found;
    cudaGraphNode_t node = NULL;
    CHECK(cudaGraphGetNodes(graph, &node, &(size_t){1}));
    SHOW(cudaSetDevice(NO_SUCH_DEVICE));
    TRY(cudaGraphNodeGetParams(node, &found));
    BAD(cudaGraphNodeGetParams(node, NULL));
    BAD(cudaGraphNodeGetParams(NULL, &found));
}

static void do_nothing(void *data)
{
    (void)data;
}

static struct cudaGraphNodeParams copy_from(cudaArray_t array, cudaExecutionContext_t context)
{
    struct cudaGraphNodeParams node;
    memset(&node, 0, sizeof node);
    node.type = cudaGraphNodeTypeMemcpy;
    node.memcpy.ctx = context;
    node.memcpy.copyParams.srcArray = array;
    node.memcpy.copyParams.srcPtr = (struct cudaPitchedPtr){array ? NULL : values + 32, 32, 8, 2};
    node.memcpy.copyParams.srcPos.x = 2;
    node.memcpy.copyParams.dstPtr = (struct cudaPitchedPtr){values, 32, 8, 2};
    node.memcpy.copyParams.extent = (struct cudaExtent){4, 2, 1};
    node.memcpy.copyParams.kind = cudaMemcpyDeviceToDevice;
    return node;
}

SECTION(queries_of_other_nodes)
{
    typedef struct cudaGraphNodeParams parameters;
    cudaExecutionContext_t green = new_green_context(16), primary = primary_context();
    cudaEvent_t event = new_event();
    cudaArray_t array = NULL, of_later_format = NULL;
    cudaGraph_t child = NULL;
    struct cudaChannelFormatDesc word = {32, .f = cudaChannelFormatKindUnsigned};
    struct cudaChannelFormatDesc later = {8, 8, 8, 8, cudaChannelFormatKindUnsignedNormalized8X4};
    CHECK(cudaMallocArray(&array, &word, 8, 2, 0) ||
          cudaMallocArray(&of_later_format, &later, 8, 2, 0) || cudaGraphCreate(&child, 0));
    known_count = 0;
    KNOW(green), KNOW(primary), KNOW(event), KNOW(array), KNOW(values), KNOW(values + 32);
    KNOW(of_later_format), KNOW(do_nothing);
    for (int at = 0; at < 2; at++) {
        cudaExecutionContext_t context = at ? green : NULL;
        add_and_describe(copy_from(NULL, context));
        add_and_describe(copy_from(array, context));
        add_and_describe(copy_from(of_later_format, context));
        add_and_describe(
            (parameters){cudaGraphNodeTypeMemset, .memset = {values, 16, 7, 4, 3, 2, context}});
        parameters branch = {cudaGraphNodeTypeConditional,
                             .conditional = {.size = 2, .ctx = context}};
        CHECK(
            cudaGraphConditionalHandleCreate_v2(&branch.conditional.handle, graph, context, 0, 0));
        add_and_describe(branch);
    }
    add_and_describe((parameters){cudaGraphNodeTypeHost, .host = {do_nothing, values, 1}});
    add_and_describe((parameters){cudaGraphNodeTypeGraph, .graph = {child}});
    add_and_describe((parameters){cudaGraphNodeTypeEmpty});
    add_and_describe((parameters){cudaGraphNodeTypeWaitEvent, .eventWait = {event}});
    add_and_describe((parameters){cudaGraphNodeTypeEventRecord, .eventRecord = {event}});

    cudaGraphNode_t node = NULL;
    parameters allocation = {
        cudaGraphNodeTypeMemAlloc,
        .alloc = {{cudaMemAllocationTypePinned, .location.type = cudaMemLocationTypeDevice},
                  .bytesize = 4096}};
    CHECK(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &allocation));
    KNOW(allocation.alloc.dptr);
    describe(node);
    CHECK(cudaGraphAddMemFreeNode(&node, graph, &node, 1, allocation.alloc.dptr));
    describe(node);

    CUstreamBatchMemOpParams write = {
        .writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, (CUdeviceptr)values}};
    CUDA_BATCH_MEM_OP_NODE_PARAMS of_the_driver = {(CUcontext)primary, 1, &write};
    CHECK(cuGraphAddBatchMemOpNode(&node, graph, NULL, 0, &of_the_driver));
    BAD(cudaGraphNodeGetParams(node, &allocation));
}
