#include "serve/kernels/jitlink.h"

#include "base/functions.h"
#include "find/companion.h"
#include "image/fit.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 64, MAX_FLAGS = 12, MAX_FLAG = 48 };

typedef int create_type(void **handle, uint32_t count, const char **flags);
typedef int add_type(void *handle, int kind, const void *bytes, size_t size, const char *name);
typedef int step_type(void *handle);
typedef int get_type(void *handle, void *result);

static int missing_function(void)
{
    return -1;
}

/* Each release exports its functions under its own number, and under every earlier one. */
static void name_function(char symbol[MAX_NAME], int release, const char *name)
{
    snprintf(symbol, MAX_NAME, "__nvJitLink%s_%d_%d", name, RELEASE_PARTS(release));
}

static void *function(const struct jitlink *job, const char *name)
{
    char symbol[MAX_NAME];
    name_function(symbol, job->release, name);
    void *address = dlsym(job->library, symbol);
    return address ? address : (void *)missing_function;
}

static bool get(const struct jitlink *job, const char *name, void *result)
{
    return ((get_type *)function(job, name))(job->handle, result) == 0;
}

static void fail(struct jitlink *job, int status)
{
    size_t size = 0;
    char *log = job->handle && get(job, "GetErrorLogSize", &size) ? calloc(size + 1, 1) : NULL;
    if (log && get(job, "GetErrorLog", log) && strcspn(log, "\n"))
        snprintf(job->complaint, sizeof job->complaint, "%.*s", (int)strcspn(log, "\n"), log);
    else
        snprintf(job->complaint, sizeof job->complaint, "error %d", status);
    free(log);
    job->has_failed = true;
}

struct flags {
    uint32_t count;
    const char *list[MAX_FLAGS];
    char texts[MAX_FLAGS][MAX_FLAG];
};

static char *next_flag(struct flags *flags)
{
    flags->list[flags->count] = flags->texts[flags->count];
    return flags->texts[flags->count++];
}

static void add_options(struct flags *flags, const struct jit_options *options)
{
    static const struct {
        enum jit_option name;
        char prefix[24];
    } limits[] = {
        {JIT_MAX_REGISTERS, "-maxrregcount="},
        {JIT_MIN_BLOCKS, "-Xptxas=--minnctapersm="},
        {JIT_MAX_THREADS_PER_BLOCK, "-Xptxas=--maxntid="},
    };
    for (size_t at = 0; at < sizeof limits / sizeof *limits; at++) {
        int limit = jit_option(options, limits[at].name, 0);
        if (limit > 0)
            snprintf(next_flag(flags), MAX_FLAG, "%.24s%d", limits[at].prefix, limit);
    }
    /* The driver's levels end at 4, and those of ptxas at 3. */
    int level = jit_option(options, JIT_OPTIMIZATION_LEVEL, 4);
    int cache = jit_option(options, JIT_CACHE_MODE, 0);
    if (jit_option(options, JIT_DEBUG_INFO, 0))
        flags->list[flags->count++] = "-g";
    else if (level >= 0 && level < 3)
        snprintf(next_flag(flags), MAX_FLAG, "-Xptxas=-O%d", level);
    if (jit_option(options, JIT_LINE_INFO, 0))
        flags->list[flags->count++] = "-lineinfo";
    if (cache)
        flags->list[flags->count++] = cache == 1 ? "-Xptxas=-dlcm=cg" : "-Xptxas=-dlcm=ca";
}

bool jitlink_begin(struct jitlink *job, int ptx_version, struct architecture architecture,
                   const struct jit_options *options)
{
    *job = (struct jitlink){.release = driver_of_ptx_version(ptx_version), .has_failed = true};
    char soname[MAX_NAME], symbol[MAX_NAME];
    snprintf(soname, sizeof soname, "libnvJitLink.so.%d", job->release / 1000);
    name_function(symbol, job->release, "Create");
    if (job->release < FIRST_JITLINK ||
        !(job->library = companion_open(soname, symbol, "CUDASHIM_JITLINK")))
        return false;

    struct flags flags = {0};
    snprintf(next_flag(&flags), MAX_FLAG, "-arch=sm_%d%.1s", architecture.number,
             (char[]){architecture.suffix, 0});
    add_options(&flags, options);
    int status = ((create_type *)function(job, "Create"))(&job->handle, flags.count, flags.list);
    job->has_failed = false;
    if (status)
        fail(job, status);
    return !status;
}

void jitlink_add(struct jitlink *job, enum jitlink_input kind, const void *bytes, size_t size)
{
    if (job->has_failed)
        return;
    /* It reads PTX up to a NUL, which a mapped file may lack. */
    char *text = kind == JITLINK_PTX ? strndup(bytes, size) : NULL;
    int status =
        kind == JITLINK_PTX && !text
            ? -1
            : ((add_type *)function(job, "AddData"))(job->handle, kind, text ? text : bytes,
                                                     text ? strlen(text) + 1 : size, "image");
    free(text);
    if (status)
        fail(job, status);
}

bool jitlink_complete(struct jitlink *job, struct buffer *cubin)
{
    if (cubin && !job->has_failed) {
        size_t size = 0;
        int status = ((step_type *)function(job, "Complete"))(job->handle);
        void *bytes =
            !status && get(job, "GetLinkedCubinSize", &size) ? buffer_grow(cubin, size) : NULL;
        if (!bytes || !get(job, "GetLinkedCubin", bytes))
            fail(job, status);
    }
    if (job->handle)
        ((step_type *)function(job, "Destroy"))(&job->handle);
    companion_close(job->library);
    job->handle = job->library = NULL;
    return !job->has_failed;
}
