/* Does what its arguments say, in order, and prints the results. Built for each major: linked with
 * the shim, with its archive, and with NVIDIA's names; and as a plugin.
 *
 *   NAME[,ARGUMENT...]   calls it. An argument is a number, text, or @ for a word to print after
 *   route=NAME  available=NAME  since=NAME  library=N   ask cudashim.h
 *   dlopen=FILE          opens it with RTLD_LOCAL; later calls are found in it by dlsym
 *   dlsym                later calls are found by dlsym(RTLD_DEFAULT)
 *   plugin=FILE          passes the remaining arguments, up to "end", to that plugin
 *   lookup=NAME,VERSION,FLAGS   prints cuGetProcAddress_v2's status, and what it gave
 *   loaded               lists the CUDA libraries in the process
 *   every                checks every export's arguments against the fakes
 *   no-cuda              uses the stubs whose types the words above cannot express */
#include "../fakes/fake.h"
#include "base/cuda_types.h"
#include "cudashim.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef WITHOUT_SHIM
#pragma weak cudashim_route_of
#pragma weak cudashim_available
#pragma weak cudashim_since
#pragma weak cudashim_library_path
#pragma weak cudashim_library_version
#pragma weak cudashim_library_problem
#endif

typedef void (*entry)(void);

#define X(name) void name(void);
#include "driver_names.h"
#include "names.h"
#undef X

static const struct function {
    const char *name;
    entry address;
} functions[] = {
#define X(name) {#name, name},
#include "driver_names.h"
#include "names.h"
#undef X
    {0},
};

static bool uses_dlsym;
static void *scope;

static entry find(const char *name)
{
    if (uses_dlsym)
        return (entry)dlsym(scope, name);
    const struct function *function = functions;
    while (function->name && strcmp(function->name, name) != 0)
        function++;
    return function->address;
}

static void call(char *text)
{
    const char *name = strsep(&text, ",");
    uintptr_t words[FAKE_WORDS] = {0}, outputs[FAKE_WORDS][32] = {{0}};
    for (int at = 0; text && at < FAKE_WORDS; at++) {
        char *argument = strsep(&text, ","), *end;
        words[at] = strtol(argument, &end, 0);
        if (*end)
            words[at] = *argument == '@' ? (uintptr_t)outputs[at] : (uintptr_t)argument;
    }
    int (*function)(FAKE_PARAMETERS) = (int (*)(FAKE_PARAMETERS))find(name);
    if (!function) {
        printf("%s: not found\n", name);
        return;
    }
    errno = EDOM;
    int status = function(words[0], words[1], words[2], words[3], words[4], words[5], words[6],
                          words[7], words[8], words[9], words[10], words[11], 0, 0, 0, 0, 0, 0, 0,
                          0, 0, (struct fake_blob){{0}});
    bool changed_errno = errno != EDOM && getenv("PROBE_ERRNO");
    printf("%s: %d", name, status);
    for (int at = 0; at < FAKE_WORDS; at++)
        if (words[at] == (uintptr_t)outputs[at])
            printf(" %ld", (long)outputs[at][0]);
    puts(changed_errno ? " and errno changed" : "");
}

static const struct fake_call *expected;

bool fake_hook(struct fake_call *got)
{
    if (!expected || got->words[0] != expected->words[0])
        return false;
    bool is_intact = got->major == expected->major && strcmp(got->name, expected->name) == 0 &&
                     memcmp(got->words, expected->words, sizeof got->words) == 0 &&
                     memcmp(got->blob, expected->blob, sizeof *got->blob) == 0;
    for (int at = 0; at < FAKE_REALS; at++)
        is_intact &= got->reals[at] == expected->reals[at];
    got->result = is_intact ? expected->result : 1;
    return true;
}

static bool arrives_intact(const struct function *function, uintptr_t seed)
{
    struct fake_blob blob;
    bool is_runtime = strstr(function->name, "cuda");
    struct fake_call call = {
        .major = is_runtime ? MAJOR : 0, .name = function->name, .blob = &blob};
    const uintptr_t *w = call.words;
    const double *r = call.reals;
    for (int at = 0; at < FAKE_WORDS; at++) {
        call.words[at] = seed += 0x9e3779b97f4a7c15;
        call.reals[at % FAKE_REALS] = (double)seed / 3;
        blob.words[at % 8] = ~seed;
    }
    call.result = -(long)(seed >> 1) - 1;
    expected = &call;
    long result = ((long (*)(FAKE_PARAMETERS))find(function->name))(
        w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], r[0], r[1], r[2],
        r[3], r[4], r[5], r[6], r[7], r[8], blob);
    expected = NULL;
    return result == call.result;
}

static void check_every_export(void)
{
    int intact = 0;
    for (const struct function *function = functions; function->name; function++)
        if (!find(function->name))
            continue;
        else if (arrives_intact(function, intact) && arrives_intact(function, -intact))
            intact++;
        else
            printf("%s lost an argument or its result\n", function->name);
    printf("%d intact\n", intact);
}

static void look_up(char *text)
{
    const char *name = strsep(&text, ",");
    int version = (int)strtol(text, &text, 10), result = -1;
    void *address = NULL;
    int status = ((int (*)(const char *, void **, int, uint64_t, int *))find(
        "cuGetProcAddress_v2"))(name, &address, version, strtol(text + 1, NULL, 10), &result);
    static const char *const results[] = {"no result", "no address", "not found",
                                          "version too low"};
    printf("%s at %d: %d, ", name, version, status);
    Dl_info info;
    if (!address)
        puts(results[result + 1]);
    else if (result == 0 && dladdr(address, &info))
        printf("%s in %s\n", info.dli_sname, strrchr(info.dli_fname, '/') + 1);
    else
        printf("%p with result %d\n", address, result);
}

static void use_typed_stubs(void)
{
    const char *text = NULL;
    int (*describe)(int, const char **) = (int (*)(int, const char **))find("cuGetErrorString");
    int status = describe(100, &text);
    printf("cuGetErrorString(100): %d %s\n", status, text);
    status = describe(12345, &text);
    printf("cuGetErrorString(12345): %d %s\n", status, text);
    ((int (*)(int, const char **))find("cuGetErrorName"))(500, &text);
    printf("cuGetErrorName(500): %s\n", text);
    printf("cudaGetErrorName(801): %s\n", ((const char *(*)(int))find("cudaGetErrorName"))(801));
    printf("cudaGetErrorString(801): %s\n",
           ((const char *(*)(int))find("cudaGetErrorString"))(801));

    struct channel_format format = ((struct channel_format(*)(int, int, int, int, int))find(
        "cudaCreateChannelDesc"))(8, 16, 32, 4, 2);
    printf("cudaCreateChannelDesc: %d %d %d %d %d\n", format.x, format.y, format.z, format.w,
           format.kind);

    struct dim3 grid = {1, 2, 3}, block = {4, 5, 6}, popped[2];
    size_t shared_bytes;
    void *stream;
    ((int (*)(struct dim3, struct dim3, size_t, void *))find("__cudaPushCallConfiguration"))(
        grid, block, 7, (void *)8);
    ((int (*)(struct dim3 *, struct dim3 *, size_t *, void **))find("__cudaPopCallConfiguration"))(
        &popped[0], &popped[1], &shared_bytes, &stream);
    printf("__cudaPopCallConfiguration: %u %u %zu %p\n", popped[0].z, popped[1].x, shared_bytes,
           stream);
}

static int print_if_cuda(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    (void)context;
    if (strstr(info->dlpi_name, "/libcuda.") || strstr(info->dlpi_name, "/libcudart"))
        puts(info->dlpi_name);
    return 0;
}

static void print_library(int library)
{
    const char *path = cudashim_library_path(library), *problem = cudashim_library_problem(library);
    printf("%d %s%s\n", cudashim_library_version(library), path ? path : "",
           problem ? problem : "");
}

static void *open_or_exit(const char *path)
{
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle) {
        puts(dlerror());
        exit(1);
    }
    return handle;
}

static char *after(char *argument, const char *prefix)
{
    return strncmp(argument, prefix, strlen(prefix)) == 0 ? argument + strlen(prefix) : NULL;
}

char **probe(char **next)
{
    static const char *const routes[] = {"unknown", "forwarded", "bridged", "emulated", "stub"};
    for (char *argument, *value; (argument = *next) && strcmp(*next++, "end") != 0;) {
        if ((value = after(argument, "route=")))
            puts(routes[cudashim_route_of(value)]);
        else if ((value = after(argument, "available=")))
            printf("%d\n", cudashim_available(*value ? value : NULL));
        else if ((value = after(argument, "since=")))
            printf("%d\n", cudashim_since(value));
        else if ((value = after(argument, "library=")))
            print_library((int)strtol(value, NULL, 10));
        else if ((value = after(argument, "dlopen=")) || after(argument, "dlsym"))
            scope = value ? open_or_exit(value) : RTLD_DEFAULT, uses_dlsym = true;
        else if ((value = after(argument, "plugin=")))
            next = ((char **(*)(char **))dlsym(open_or_exit(value), "probe"))(next);
        else if ((value = after(argument, "lookup=")))
            look_up(value);
        else if (after(argument, "loaded"))
            dl_iterate_phdr(print_if_cuda, NULL);
        else if (after(argument, "every"))
            check_every_export();
        else if (after(argument, "no-cuda"))
            use_typed_stubs();
        else
            call(argument);
    }
    return next;
}

int main(int count, char **arguments)
{
    (void)count;
    probe(arguments + 1);
    return 0;
}
