/* oracle [PREFIX]: runs the sections whose names start with it. */
#include "oracle.h"

#include <dlfcn.h>

cudaStream_t stream;
cudaGraph_t graph;
unsigned *values;

static struct section {
    const char *name;
    void (*run)(void);
} sections[64], *last_section = sections;
static int failures;

void add_section(const char *name, void (*run)(void))
{
    *last_section++ = (struct section){name, run};
}

void report(const char *call, cudaError_t status, int must_succeed)
{
    failures += must_succeed && status;
    printf("%s: %d, last error %d%s\n", call, status, cudaGetLastError(),
           must_succeed && status ? " FAILED" : "");
}

int driver_has(const char *name)
{
    /* By its handle: a preloaded shim has every name. */
    void *function = dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
    if (!function)
        printf("left out: the bridge to %s, which this driver lacks\n", name);
    return function != NULL;
}

unsigned value_at(const unsigned *on_device)
{
    unsigned value = 0;
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDefault));
    return value;
}

cudaEvent_t new_event(void)
{
    cudaEvent_t event;
    CHECK(cudaEventCreate(&event));
    return event;
}

cudaGraphNode_t add_empty_node(cudaGraph_t to)
{
    cudaGraphNode_t node;
    CHECK(cudaGraphAddEmptyNode(&node, to, NULL, 0));
    return node;
}

cudaGraphExec_t instantiate(cudaGraph_t source)
{
    cudaGraphExec_t executable;
    CHECK(cudaGraphInstantiateWithFlags(&executable, source, 0));
    return executable;
}

unsigned run(cudaGraphExec_t executable)
{
    CHECK(cudaGraphLaunch(executable, stream));
    return value_at(values);
}

int end_capture(cudaStream_t captured)
{
    cudaGraph_t result = NULL;
    size_t nodes = -1;
    if (cudaStreamEndCapture(captured, &result) == cudaSuccess)
        CHECK(cudaGraphGetNodes(result, NULL, &nodes));
    cudaGetLastError();
    return (int)nodes;
}

int main(int count, char **arguments)
{
    const char *prefix = count > 1 ? arguments[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (const struct section *section = sections; section < last_section; section++) {
        if (strncmp(section->name, prefix, strlen(prefix)) != 0)
            continue;
        printf("== %s\n", section->name);
        CHECK(cudaStreamCreate(&stream));
        CHECK(cudaGraphCreate(&graph, 0));
        CHECK(cudaMalloc((void **)&values, VALUES * sizeof *values));
        CHECK(cudaMemset(values, 0, VALUES * sizeof *values));
        CHECK(cudaDeviceSynchronize());
        section->run();
    }
    printf("%d failed\n", failures);
    return failures != 0;
}
