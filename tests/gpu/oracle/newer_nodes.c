/* Types and fields of cudaGraphNodeParams that came after it. */
#include "oracle.h"

#if CUDART_VERSION >= 12000
static int add(cudaGraphNode_t *node, cudaGraph_t to, struct cudaGraphNodeParams *parameters)
{
#if CUDART_VERSION < 13000
    return BAD(cudaGraphAddNode(node, to, NULL, 0, parameters));
#else
    return BAD(cudaGraphAddNode(node, to, NULL, NULL, 0, parameters));
#endif
}

SECTION(kinds_of_condition)
{
    for (int kind = cudaGraphCondTypeIf; kind <= cudaGraphCondTypeSwitch; kind += 2) {
        struct cudaGraphNodeParams branch = {cudaGraphNodeTypeConditional,
                                             .conditional = {.type = kind, .size = 2}};
        struct cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset,
                                           .memset = {values, 0, 8 + kind, 4, 1, 1}};
        cudaGraphNode_t node;
        CHECK(cudaGraphCreate(&graph, 0));
        keep_context();
        TRY(cudaGraphConditionalHandleCreate(&branch.conditional.handle, graph, kind / 2,
                                             cudaGraphCondAssignDefault));
        if (!add(&node, graph, &branch))
            continue;
        BAD(cudaGraphNodeSetParams(node, &branch));
        add(&node, branch.conditional.phGraph_out[1], &fill);
        SHOW(run(instantiate(graph)));
    }
    cudaGraphInstantiateParams instantiation = {0};
    keep_context();
    TRY(cudaGraphConditionalHandleCreate(&(cudaGraphConditionalHandle){0}, graph, 0, 0));
    BAD(cudaGraphInstantiateWithParams(&(cudaGraphExec_t){0}, graph, &instantiation));
    SHOW(instantiation.result_out);
}

SECTION(moved_children)
{
    struct cudaGraphNodeParams child = {cudaGraphNodeTypeGraph,
                                        .graph.ownership = cudaGraphChildGraphOwnershipMove};
    cudaGraphNode_t node;
    cudaGraph_t found = NULL;
    CHECK(cudaGraphCreate(&child.graph.graph, 0));
    if (add(&node, graph, &child))
        CHECK(cudaGraphChildGraphNodeGetGraph(node, &found));
    SHOW(found == child.graph.graph);
}

static void use_handle(const void *kernel)
{
    void *arguments[] = {&values, &(unsigned){3}};
    const dim3 one = {1, 1, 1};
    struct cudaKernelNodeParams launch = {(void *)kernel, one, one, 0, arguments}, found = {0};
    cudaGraphNode_t node;
    cudaFunction_t function = NULL;
    const char *name = "";
    SHOW(cuKernelGetName(&name, (CUkernel)kernel));
    puts(name);
    BAD(cudaLaunchKernel(kernel, one, one, arguments, 0, stream));
    BAD(cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1));
    BAD(cudaFuncSetSharedMemConfig(kernel, cudaSharedMemBankSizeDefault));
    BAD(cudaGetFuncBySymbol(&function, kernel));
    BAD(cudaFuncGetAttributes(&(struct cudaFuncAttributes){0}, kernel));
    keep_context();
    BAD(cudaGetKernel(&(cudaKernel_t){0}, kernel));
    if (BAD(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch))) {
        BAD(cudaGraphKernelNodeGetParams(node, &found));
        SHOW(100 * (found.func == kernel_add) + 10 * (found.func == kernel) +
             (found.func == function));
        BAD(cudaGraphKernelNodeSetParams(node, &found));
    }
    SHOW(value_at(values));
}

/* The program's first handle comes from the driver, so no bridge has seen it. */
SECTION(handles_from_the_driver)
{
    CUlibrary library;
    CUkernel kernel;
    CUfunction function;
    CHECK(cuLibraryLoadData(&library, SQUARE_PTX, NULL, NULL, 0, NULL, NULL, 0));
    CHECK(cuLibraryGetKernel(&kernel, library, "square") || cuKernelGetFunction(&function, kernel));
    use_handle(kernel);
#if CUDART_VERSION >= 13000
    use_handle(function);
#endif
}

SECTION(handles_for_the_driver)
{
    cudaKernel_t kernel = NULL;
    CUfunction function = NULL, registered;
    void *arguments[] = {&values, &(unsigned){3}};
    keep_context();
    TRY(cudaGetKernel(&kernel, kernel_add));
    CHECK(cudaGetFuncBySymbol(&registered, kernel_add));
    CHECK(cuKernelGetFunction(&function, kernel));
    SHOW(function == registered);
    SHOW(cuLaunchKernel((CUfunction)kernel, 1, 1, 1, 1, 1, 1, 0, stream, arguments, NULL));
    use_handle(kernel);
    const void *others[] = {kernel_empty, kernel_adjustable, kernel_hold};
    for (int at = 0; at < 3; at++) {
        cudaKernel_t other = NULL;
        const char *name = "";
        CHECK(cudaGetKernel(&other, others[at]));
        SHOW(cuKernelGetName(&name, other));
        puts(name);
    }
    CHECK(cudaDeviceReset() || cudaStreamCreate(&stream) || cudaMalloc((void **)&values, 4) ||
          cudaMemset(values, 0, 4));
    TRY(cudaLaunchKernel(kernel, (dim3){1, 1, 1}, (dim3){1, 1, 1}, arguments, 0, stream));
    SHOW(value_at(values));
}
#endif

#if CUDART_VERSION >= 13000
static void do_nothing(void *data)
{
    (void)data;
}

SECTION(fields_of_nodes)
{
    void *arguments[] = {&values, &(unsigned){3}};
    void *handles[] = {(void *)kernel_add, (void *)kernel_add, NULL, NULL, (void *)kernel_add};
    cudaGraphNode_t node;
    CHECK(cudaGetKernel((cudaKernel_t *)&handles[2], kernel_add));
    CHECK(cudaGetFuncBySymbol((cudaFunction_t *)&handles[3], kernel_add));
    for (int type = 0; type < 5; type++) {
        struct cudaGraphNodeParams launch = {
            .kernel = {
                .func = handles[type], {1, 1, 1}, {1, 1, 1}, 0, arguments, .functionType = type}};
        CHECK(cudaGraphCreate(&graph, 0));
        if (!add(&node, graph, &launch))
            continue;
        cudaGraphExec_t executable = instantiate(graph);
        BAD(cudaGraphNodeSetParams(node, &launch));
        BAD(cudaGraphExecNodeSetParams(executable, node, &launch));
        SHOW(run(executable));
    }
    for (unsigned mode = 0; mode < 3; mode++) {
        struct cudaGraphNodeParams host = {cudaGraphNodeTypeHost,
                                           .host = {do_nothing, .syncMode = mode}};
        struct cudaGraphNodeParams stored = {0};
        if (add(&node, graph, &host))
            CHECK(cudaGraphNodeGetParams(node, &stored));
        SHOW(stored.host.syncMode);
    }
    void *to = values, *from = values + 1;
    struct cudaGraphNodeParams batch = {
        cudaGraphNodeTypeMemcpyBatch,
        .memcpyBatch = {1, &to, &from, &(size_t){4},
                        &(struct cudaMemcpyAttributes){cudaMemcpySrcAccessOrderStream},
                        &(size_t){0}, 1}};
    add(&node, graph, &batch);
    struct cudaPointerAttributes found;
    for (int is_known = 0; is_known < 2; is_known++) {
        memset(&found, 0xee, sizeof found);
        TRY(cudaPointerGetAttributes(&found, is_known ? (void *)values : &found));
        SHOW(found.localityDomainOrdinal);
    }
}
#endif
