#include "serve/kernels/job.h"

#include "base/child.h"
#include "base/config.h"
#include "image/ptx.h"
#include "serve/kernels/cache.h"
#include "serve/kernels/explain.h"

#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FLAG = 256, MAX_ARGUMENTS = 200, MAX_THREADS = 32, SMALLEST_SPLIT_PTX = 50000 };
enum { FIRST_WITH_NO_CACHE = 12050, FIRST_WITH_SPLIT = 12080, FIRST_WITH_CLONING = 13030 };

static void add_part(struct compiler_job *job, enum part_kind kind, const void *bytes, size_t size)
{
    struct request_part *part =
        job->has_failed ? NULL : buffer_grow(&job->request, sizeof *part + size + 1);
    job->has_failed = !part;
    if (part) {
        *part = (struct request_part){kind, size};
        *(char *)mempcpy(part->bytes, bytes, size) = 0;
    }
}

/* Both compilers spell these few alike. nvJitLink passes any other on to its own copy of ptxas. */
__attribute__((format(printf, 2, 3))) static void add_flag(struct compiler_job *job,
                                                           const char *format, ...)
{
    char flag[MAX_FLAG] = "-Xptxas=", *bare = flag + strlen(flag);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bare, flag + sizeof flag - bare, format, arguments);
    va_end(arguments);
    struct text word = text_of(bare);
    bool is_common = text_starts(word, "-arch=") || text_starts(word, "-maxrregcount=") ||
                     text_is(word, "-g") || text_is(word, "-lineinfo") ||
                     text_is(word, "-no-cache");
    const char *spelled = is_common || job->remedy == REMEDY_PTXAS ? bare : flag;
    add_part(job, PART_FLAG, spelled, strlen(spelled));
}

bool job_has_compiler(struct compiler_job *job, enum remedy remedy)
{
    bool may_exist =
        job->release >= (remedy == REMEDY_PTXAS ? 1 : FIRST_JITLINK) && config_allows(remedy);
    bool is_here = may_exist && compiler_find(remedy, job->release, NULL);
    if (may_exist && !is_here && !job->missing)
        job->missing = remedy;
    return is_here;
}

void job_begin(struct compiler_job *job, struct architecture architecture,
               const struct jit_options *options)
{
    job->has_failed = !job_has_compiler(job, job->remedy);
    job->gpu = architecture.number;
    job->register_limit = jit_register_limit(options);
    job->threads = jit_option(options, JIT_SPLIT_COMPILE, 0);
    add_flag(job, "-arch=sm_%d%.1s", architecture.number, (char[]){architecture.suffix, 0});

    int blocks = jit_option(options, JIT_MIN_BLOCKS, 0);
    int threads = jit_option(options, JIT_MAX_THREADS_PER_BLOCK, 0);
    if (blocks > 0)
        add_flag(job, "--minnctapersm=%d", blocks);
    if (threads > 0)
        add_flag(job, "--maxntid=%d", threads);
    if (jit_option(options, JIT_OVERRIDE_DIRECTIVES, 0))
        add_flag(job, "--override-directive-values");
    /* The driver's levels end at 4, and those of ptxas at 3. */
    int level = jit_option(options, JIT_OPTIMIZATION_LEVEL, 4);
    int cache = jit_option(options, JIT_CACHE_MODE, 0);
    if (jit_option(options, JIT_DEBUG_INFO, 0))
        add_flag(job, "-g");
    else if (level >= 0 && level < 3)
        add_flag(job, "-O%d", level);
    if (jit_option(options, JIT_LINE_INFO, 0))
        add_flag(job, "-lineinfo");
    if (cache)
        add_flag(job, "-dlcm=%s", cache == 1 ? "cg" : "ca");
}

void job_limit_registers(struct compiler_job *job, int limit)
{
    if (limit > 0 && (job->register_limit <= 0 || limit < job->register_limit))
        job->register_limit = limit;
}

/* The driver compiles an entry with the options that are stored in it. Without `--fmad false`, for
 * one, results would round differently. With `--compile-only`, ptxas would make nothing to load. */
static void add_stored_options(struct compiler_job *job, const struct code *code)
{
    struct text stored = code_ptxas_options(code);
    char *options = stored.start ? strndup(stored.start, stored.length) : NULL;
    const char *rest = options;
    job->has_failed |= !options;
    for (struct text word; text_next(&rest, " \t", &word);) {
        if (text_starts(word, "-maxrregcount="))
            job_limit_registers(job, (int)strtol(strchr(word.start, '=') + 1, NULL, 10));
        else if (!text_is(word, "--compile-only") && !text_is(word, "-c"))
            add_flag(job, "%.*s", TEXT_PARTS(word));
    }
    free(options);
}

/* The entry that a compiler takes from an input. */
static bool code_of(enum part_kind kind, const void *bytes, size_t size, int gpu, struct code *code)
{
    struct fatbin fatbin;
    return kind == PART_PTX
               ? ptx_describe(code, bytes, size)
               : kind == PART_FATBIN && fatbin_open(&fatbin, bytes, size) &&
                     fatbin_fit(fatbin, gpu, NO_MAX_VERSION, false, code) < FIT_NO_CODE;
}

void job_add(struct compiler_job *job, enum part_kind kind, const void *bytes, size_t size)
{
    struct code code;
    if (kind == PART_FATBIN && code_of(kind, bytes, size, job->gpu, &code))
        add_stored_options(job, &code);
    add_part(job, kind, bytes, kind == PART_PTX ? strnlen(bytes, size) : size);
}

/* nvJitLink compiles all code as if for -rdc. A kernel that calls a function, even the one behind a
 * division, may then take twice the registers, and a large block of it no longer fits. Given its
 * own copy of each function, it takes what it natively would. An older nvJitLink cannot do that,
 * and gets the limit with which any block fits. A kernel that declares its largest block is exempt.
 */
static void add_flags_for_release(struct compiler_job *job, int release)
{
    enum { REGISTERS_IN_LARGEST_BLOCK = 64 };
    int limit = job->register_limit;
    if (job->remedy == REMEDY_JITLINK && !job->is_link) {
        if (release >= FIRST_WITH_CLONING) {
            add_flag(job, "--enable-func-clone-sc=true");
        } else if (limit <= 0 || limit > REGISTERS_IN_LARGEST_BLOCK) {
            limit = REGISTERS_IN_LARGEST_BLOCK;
            explain_register_limit(release);
        }
    }
    if (limit > 0)
        add_flag(job, "-maxrregcount=%d", limit);
    /* Otherwise it opens the driver, to keep a second copy in that one's cache. */
    if (job->remedy == REMEDY_JITLINK && release >= FIRST_WITH_NO_CACHE)
        add_flag(job, "-no-cache");
}

/* With `--split-compile=0`, each rank that is bound to one core would start a thread for all. */
static int threads_for(const struct compiler_job *job)
{
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    int most = job->threads > 0 ? job->threads : MAX_THREADS;
    return cores < most ? cores : most;
}

/* The flags go after the arguments that there are. */
static bool run_with_flags(struct compiler_job *job, const char *arguments[MAX_ARGUMENTS],
                           struct child *child)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    FOR_EACH_PART (part, job->request)
        if (part->kind == PART_FLAG && count++ < MAX_ARGUMENTS - 1)
            arguments[count - 1] = part->bytes;
    child->arguments = arguments;
    if (count < MAX_ARGUMENTS && child_run(child) && child->output.size)
        return true;
    word_complaint(job->complaint, compiler_label(job->remedy), child->log, child->signal);
    return false;
}

static bool run_jitlink(struct compiler_job *job, const struct compiler_file *file,
                        struct child *child)
{
    char release[MAX_FLAG];
    snprintf(release, sizeof release, "%d_%d", RELEASE_PARTS(file->release));
    child->input = (struct mapped_file){job->request.bytes, job->request.size};
    return run_with_flags(
        job, (const char *[MAX_ARGUMENTS]){file->helper, file->path, release, CHILD_OUTPUT}, child);
}

/* What cannot be unpacked cannot be lowered either, and that failure names the cause. The number of
 * threads is not in the request, since it does not change the code. */
static bool run_ptxas(struct compiler_job *job, const struct compiler_file *file,
                      struct child *child)
{
    struct buffer ptx = {0};
    struct code code;
    bool has_input = false;
    FOR_EACH_PART (part, job->request)
        if (!ptx.bytes && code_of(part->kind, part->bytes, part->size, job->gpu, &code))
            has_input = code_unpack(&code, &ptx) == LOWERED;
    char split[MAX_FLAG];
    snprintf(split, sizeof split, "--split-compile=%d", threads_for(job));
    const char *arguments[MAX_ARGUMENTS] = {file->path, CHILD_INPUT, "-o", CHILD_OUTPUT};
    if (ptx.size >= SMALLEST_SPLIT_PTX && file->release >= FIRST_WITH_SPLIT)
        arguments[4] = split;
    child->input = (struct mapped_file){ptx.bytes, has_input ? strlen((char *)ptx.bytes) : 0};
    bool has_succeeded = has_input && run_with_flags(job, arguments, child);
    free(ptx.bytes);
    return has_succeeded;
}

static bool compile_with(struct compiler_job *job, const struct compiler_file *file,
                         struct buffer *cubin)
{
    add_flags_for_release(job, file->release);
    add_part(job, PART_COMPILER, &file->build, sizeof file->build);
    struct cache_entry entry;
    struct child *child = job->has_failed ? NULL : calloc(1, sizeof *child);
    if (!child)
        return false;
    job->was_cached = cache_open(&entry, job->request, cubin);
    if (!job->was_cached &&
        (job->remedy == REMEDY_PTXAS ? run_ptxas : run_jitlink)(job, file, child))
        *cubin = child->output;
    cache_close(&entry, job->was_cached ? (struct buffer){0} : *cubin);
    free(child);
    return cubin->bytes;
}

/* An older copy may know a GPU that the newest has dropped. */
bool job_complete(struct compiler_job *job, struct buffer *cubin)
{
    size_t common = job->request.size;
    for (const struct compiler_file *file = NULL;
         !job->has_failed && (file = compiler_find(job->remedy, job->release, file)) &&
         !compile_with(job, file, cubin);)
        job->request.size = common;
    free(job->request.bytes);
    job->request = (struct buffer){0};
    return cubin->bytes;
}
