#include "serve/kernels/jitlink.h"

#include "base/functions.h"
#include "base/settings.h"
#include "find/companion.h"
#include "serve/kernels/cache.h"
#include "serve/kernels/lower.h"
#include "serve/kernels/task.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAME = 64, MAX_FLAG = 256, FIRST_WITH_NO_CACHE = 12050 };

/* A request is a row of these, each followed by its bytes and a NUL. The kind is a jitlink_input,
 * or one of those below. */
struct request_part {
    int64_t kind;
    size_t size;
};
enum { PART_COMPILER = -1, PART_FLAG = 0 };

typedef int create_type(void **handle, uint32_t count, const char **flags);
typedef int add_type(void *handle, int kind, const void *bytes, size_t size, const char *name);
typedef int step_type(void *handle);
typedef int get_type(void *handle, void *result);

/* Each release exports its functions under its own number, and under every earlier one. */
static void name_function(char symbol[MAX_NAME], int release, const char *name)
{
    snprintf(symbol, MAX_NAME, "__nvJitLink%s_%d_%d", name, RELEASE_PARTS(release));
}

const char *jitlink_find(int release)
{
    char soname[MAX_NAME], symbol[MAX_NAME];
    snprintf(soname, sizeof soname, "libnvJitLink.so.%d", release / 1000);
    name_function(symbol, release, "Create");
    return release < FIRST_JITLINK ? NULL : companion_find(soname, symbol, "CUDASHIM_JITLINK");
}

static void give_up(struct jitlink *job, const char *complaint)
{
    snprintf(job->complaint, sizeof job->complaint, "%.*s", (int)strcspn(complaint, "\n"),
             complaint);
    job->has_failed = true;
}

static void add_part(struct jitlink *job, int kind, const void *bytes, size_t size)
{
    if (job->has_failed)
        return;
    struct request_part *part = buffer_grow(&job->request, sizeof *part + size + 1);
    if (!part) {
        give_up(job, "out of memory");
        return;
    }
    job->parts++;
    *part = (struct request_part){kind, size};
    *(char *)mempcpy(part + 1, bytes, size) = 0;
}

/* NULL after the last. */
static const struct request_part *next_part(const struct jitlink *job,
                                            const struct request_part *part)
{
    const unsigned char *next = (const unsigned char *)(part + 1) + (part->size + 8) / 8 * 8;
    return next < job->request.bytes + job->request.size ? (const void *)next : NULL;
}

__attribute__((format(printf, 2, 3))) static void add_flag(struct jitlink *job, const char *format,
                                                           ...)
{
    char flag[MAX_FLAG];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(flag, sizeof flag, format, arguments);
    va_end(arguments);
    add_part(job, PART_FLAG, flag, strlen(flag));
}

static void add_options(struct jitlink *job, const struct jit_options *options)
{
    int blocks = jit_option(options, JIT_MIN_BLOCKS, 0);
    int threads = jit_option(options, JIT_MAX_THREADS_PER_BLOCK, 0);
    if (blocks > 0)
        add_flag(job, "-Xptxas=--minnctapersm=%d", blocks);
    if (threads > 0)
        add_flag(job, "-Xptxas=--maxntid=%d", threads);
    if (jit_option(options, JIT_OVERRIDE_DIRECTIVES, 0))
        add_flag(job, "-Xptxas=--override-directive-values");
    /* The driver's levels end at 4, and those of ptxas at 3. */
    int level = jit_option(options, JIT_OPTIMIZATION_LEVEL, 4);
    int cache = jit_option(options, JIT_CACHE_MODE, 0);
    if (jit_option(options, JIT_DEBUG_INFO, 0))
        add_flag(job, "-g");
    else if (level >= 0 && level < 3)
        add_flag(job, "-Xptxas=-O%d", level);
    if (jit_option(options, JIT_LINE_INFO, 0))
        add_flag(job, "-lineinfo");
    if (cache)
        add_flag(job, "-Xptxas=-dlcm=%s", cache == 1 ? "cg" : "ca");
}

void jitlink_begin(struct jitlink *job, int release, struct architecture architecture,
                   const struct jit_options *options)
{
    struct stat file = {0};
    *job = (struct jitlink){
        .release = release, .path = jitlink_find(release), .gpu = architecture.number};
    job->has_failed = !job->path || stat(job->path, &file) != 0;
    /* An upgrade must not get the code of the compiler that it replaced. */
    int64_t compiler[] = {file.st_size, file.st_mtime};
    add_part(job, PART_COMPILER, compiler, sizeof compiler);
    add_flag(job, "-arch=sm_%d%.1s", architecture.number, (char[]){architecture.suffix, 0});
    add_options(job, options);
    jitlink_limit_registers(job, jit_register_limit(options));
}

void jitlink_limit_registers(struct jitlink *job, int limit)
{
    if (limit > 0 && (!job->register_limit || limit < job->register_limit))
        job->register_limit = limit;
}

/* The driver compiles an entry with the options that are stored in it, and nvJitLink ignores them.
 * Without `--fmad false`, for one, results would round differently. They reach every input. */
static void add_stored_options(struct jitlink *job, const struct code *code)
{
    static const char limit[] = "-maxrregcount=";
    struct text stored = code_ptxas_options(code);
    char *options = stored.start ? strndup(stored.start, stored.length) : NULL;
    const char *rest = options;
    if (!options)
        give_up(job, "an input's options cannot be read");
    for (struct text word; text_next(&rest, " \t", &word);) {
        if (strncmp(word.start, limit, strlen(limit)) == 0)
            jitlink_limit_registers(job, (int)strtol(word.start + strlen(limit), NULL, 10));
        else
            add_flag(job, "-Xptxas=%.*s", (int)word.length, word.start);
        /* The linker must keep the debugging information too. */
        if (word.length == 2 && strncmp(word.start, "-g", 2) == 0)
            add_flag(job, "-g");
    }
    free(options);
}

void jitlink_add(struct jitlink *job, enum jitlink_input kind, const void *bytes, size_t size)
{
    struct fatbin fatbin;
    struct code code;
    if (!job->has_failed && kind == JITLINK_FATBIN && fatbin_open(&fatbin, bytes, size) &&
        fatbin_fit(fatbin, job->gpu, NO_MAX_VERSION, false, &code) < FIT_NO_CODE)
        add_stored_options(job, &code);
    add_part(job, kind, bytes, kind == JITLINK_PTX ? strnlen(bytes, size) : size);
}

struct jitlink_run {
    struct jitlink *job;
    void *library, *handle;
};

static int missing_function(void)
{
    return -1;
}

static void *function(const struct jitlink_run *run, const char *name)
{
    char symbol[MAX_NAME];
    name_function(symbol, run->job->release, name);
    void *address = companion_function(run->library, symbol);
    return address ? address : (void *)missing_function;
}

static int get(const struct jitlink_run *run, const char *name, void *result)
{
    return ((get_type *)function(run, name))(run->handle, result);
}

static void fail(const struct jitlink_run *run, int status)
{
    char number[MAX_NAME];
    snprintf(number, sizeof number, "error %d", status);
    size_t size = 0;
    char *log = run->handle && !get(run, "GetErrorLogSize", &size) ? calloc(size + 1, 1) : NULL;
    give_up(run->job, log && !get(run, "GetErrorLog", log) && strcspn(log, "\n") ? log : number);
    free(log);
}

static int create(struct jitlink_run *run)
{
    uint32_t count = 0;
    const char **flags = calloc(run->job->parts + 1, sizeof *flags);
    if (!flags)
        return -1;
    for (const struct request_part *part = (void *)run->job->request.bytes; part;
         part = next_part(run->job, part))
        if (part->kind == PART_FLAG)
            flags[count++] = (const char *)(part + 1);
    /* Otherwise it opens the driver, to keep a second copy in that one's cache. */
    if (run->job->release >= FIRST_WITH_NO_CACHE)
        flags[count++] = "-no-cache";
    int status = ((create_type *)function(run, "Create"))(&run->handle, count, flags);
    free(flags);
    return status;
}

static int link_inputs(const struct jitlink_run *run, struct buffer *cubin)
{
    int status = 0;
    for (const struct request_part *part = (void *)run->job->request.bytes; part && !status;
         part = next_part(run->job, part))
        if (part->kind > PART_FLAG)
            status = ((add_type *)function(run, "AddData"))(
                run->handle, (int)part->kind, part + 1, part->size + (part->kind == JITLINK_PTX),
                "image");
    size_t size = 0;
    if (status || (status = ((step_type *)function(run, "Complete"))(run->handle)) ||
        (status = get(run, "GetLinkedCubinSize", &size)))
        return status;
    void *bytes = buffer_grow(cubin, size);
    return bytes ? get(run, "GetLinkedCubin", bytes) : -1;
}

static bool is_damaged(const struct code *code, void *context)
{
    (void)context;
    return (code->kind == CODE_PTX || code->kind == CODE_CUBIN) && code_is_damaged(code);
}

/* nvJitLink may crash on compressed code that is damaged. */
static bool has_damaged_input(const struct jitlink *job)
{
    struct fatbin fatbin;
    for (const struct request_part *part = (void *)job->request.bytes; part;
         part = next_part(job, part))
        if (part->kind == JITLINK_FATBIN && fatbin_open(&fatbin, part + 1, part->size) &&
            fatbin_each_code(fatbin, is_damaged, NULL))
            return true;
    return false;
}

/* Exit must wait before it runs nvJitLink's destructors. It runs the latest handler first, and the
 * library registers its own both as it is opened and as it creates its first job. */
static void compile(struct jitlink *job, struct task *task, struct buffer *cubin)
{
    if (!task || has_damaged_input(job)) {
        give_up(job,
                task ? "an input is damaged" : "it cannot run during exit, or after that fork");
        return;
    }
    struct jitlink_run run = {job, task_hold_off_exit(task) ? companion_open(job->path) : NULL,
                              NULL};
    bool may_go_on = task_hold_off_exit(task);
    int status = run.library && may_go_on ? create(&run) : 0;
    if (!task_hold_off_exit(task)) {
        give_up(job, "the program is exiting");
        return;
    }
    if (!run.library)
        give_up(job, "it cannot be opened");
    else if (status || (status = link_inputs(&run, cubin)))
        fail(&run, status);
    else
        cache_write(job->request, *cubin);
    if (run.handle)
        ((step_type *)function(&run, "Destroy"))(&run.handle);
    companion_close(run.library);
}

bool jitlink_complete(struct jitlink *job, struct buffer *cubin)
{
    if (job->register_limit)
        add_flag(job, "-maxrregcount=%d", job->register_limit);
    if (!job->has_failed) {
        /* This waits for a thread with the same request, whose result is then in the cache. */
        struct task *task = task_begin_compiling(cache_hash(job->request));
        job->was_cached = cache_read(job->request, cubin);
        if (!job->was_cached)
            compile(job, task, cubin);
        task_end(task);
    }
    free(job->request.bytes);
    job->request = (struct buffer){0};
    return !job->has_failed;
}
