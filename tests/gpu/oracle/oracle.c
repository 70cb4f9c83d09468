/* oracle [PREFIX]: runs the sections whose names start with it. */
#include "oracle.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

cudaStream_t stream;
cudaGraph_t graph;
unsigned *values;

static struct section {
    const char *name;
    void (*run)(void);
} sections[128], *last_section = sections;
static _Thread_local CUcontext context_set_aside;
static int keeps_context;

/* Shared with the process that runs the sections. */
static struct {
    const struct section *section;
    int failures;
} * progress;

void add_section(const char *name, void (*run)(void))
{
    *last_section++ = (struct section){name, run};
}

void keep_context(void)
{
    keeps_context = 1;
}

void before_call(void)
{
    context_set_aside = NULL;
    if (!keeps_context && getenv("ORACLE_NO_CONTEXT") && !cuCtxGetCurrent(&context_set_aside))
        CHECK(cuCtxSetCurrent(NULL));
    keeps_context = 0;
}

/* NVIDIA's runtime checks some arguments before it sets up a context, and a bridge after. */
int report(const char *call, cudaError_t status, int must_succeed)
{
    CUcontext context = NULL;
    cuCtxGetCurrent(&context);
    progress->failures += must_succeed && status;
    printf("%s: %d, last error %d%s\n", call, status, cudaGetLastError(),
           status    ? must_succeed ? " FAILED" : ""
           : context ? ", a context"
                     : ", no context");
    if (context_set_aside)
        CHECK(cuCtxSetCurrent(context_set_aside));
    return status == cudaSuccess;
}

int driver_version(void)
{
    int version = 0;
    CHECK(cuDriverGetVersion(&version));
    return version;
}

void dump(const char *name, const void *object, size_t size)
{
    unsigned words[size / sizeof(unsigned)];
    size_t count = sizeof words / sizeof *words;
    memcpy(words, object, sizeof words);
    while (count && !words[count - 1])
        count--;
    printf("%s =", name);
    for (size_t at = 0; at < count; at++)
        printf(" %x", words[at]);
    puts("");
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

cudaGraphNode_t add_kernel_node(cudaGraph_t to, const void *kernel)
{
    cudaGraphNode_t node;
    void *arguments[] = {&values, &(unsigned){3}};
    struct cudaKernelNodeParams launch = {(void *)kernel, {4, 1, 1}, {1, 1, 1}, 0, arguments};
    CHECK(cudaGraphAddKernelNode(&node, to, NULL, 0, &launch));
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

static void set_up(void)
{
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaMalloc((void **)&values, VALUES * sizeof *values));
    CHECK(cudaMemset(values, 0, VALUES * sizeof *values));
    CHECK(cudaDeviceSynchronize());
}

/* Leaves progress at the last section that it has dealt with. */
static void run_sections(const char *prefix)
{
    for (int has_started = 0; progress->section < last_section; progress->section++) {
        const char *name = progress->section->name;
        int is_fresh = strncmp(name, "fresh", strlen("fresh")) == 0;
        if (strncmp(name, prefix, strlen(prefix)) != 0)
            continue;
        if (is_fresh && has_started) {
            progress->section--;
            return;
        }
        printf("== %s\n", name);
        if (!is_fresh)
            set_up();
        has_started = 1;
        progress->section->run();
        cudaGetLastError();
        if (is_fresh)
            return;
    }
}

/* A section that ends its process does not hide the ones after it. */
int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(progress == MAP_FAILED);
    for (progress->section = sections; progress->section < last_section; progress->section++) {
        int status = 0;
        if (fork() == 0) {
            run_sections(count > 1 ? arguments[1] : "");
            return 0;
        }
        CHECK(wait(&status) < 0);
        if (status) {
            printf("the process FAILED with status %#x\n", status);
            progress->failures++;
        }
    }
    printf("%d failed\n", progress->failures);
    return progress->failures != 0;
}
