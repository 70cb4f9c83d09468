/* Stands for nvJitLink 13.5, or for 13.1 with -DOLD. It adds the flags and the inputs of each job to
 * the file compiler.log, and makes a cubin that the strict driver takes. It refuses an input with
 * the words "bogus instruction", and crashes on "fatal instruction". */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAY(...) (fprintf(log_file, __VA_ARGS__), fflush(log_file))
#ifdef OLD
#define API(name) __nvJitLink##name##_13_1
#else
#define API(name) __nvJitLink##name##_13_5
#endif

static const char cubin[64] = "\177ELF", complaint[] = "ptxas image, line 9; error   : bogus instruction\nand more";

struct job {
    bool has_failed;
};

static FILE *log_file;

int API(Create)(struct job **job, uint32_t count, const char **flags)
{
    log_file = fopen("compiler.log", "a");
    *job = calloc(1, sizeof **job);
    SAY("  nvJitLink");
    for (uint32_t at = 0; at < count; at++)
        if (strcmp(flags[at], "-no-cache") != 0)
            SAY(" %s", flags[at]);
    SAY("\n");
    return 0;
}

/* The real one reads a whole fat binary, and PTX up to its NUL. */
int API(AddData)(struct job *job, int kind, const char *bytes, size_t size, const char *name)
{
    enum { CUBIN = 1, PTX = 2, FATBIN = 4, INVALID_INPUT = 3, FATBIN_HEADER = 16 };
    uint64_t entries = 0;
    (void)name;
    if (kind == FATBIN)
        memcpy(&entries, bytes + 8, sizeof entries);
    bool is_whole = kind == PTX ? strstr(bytes, ".version") && strlen(bytes) + 1 == size
                    : kind == FATBIN
                        ? !memcmp(bytes, "\x50\xed\x55\xba", 4) && FATBIN_HEADER + entries <= size
                        : kind == CUBIN && !memcmp(bytes, cubin, 4);
    const char *target = is_whole ? memmem(bytes, size, ".target ", 8) : NULL;
    SAY("  nvJitLink gets %s%s%.*s\n",
        kind == PTX      ? "PTX"
        : kind == FATBIN ? "a fat binary"
                         : "a cubin",
        target ? " for " : "", target ? (int)strcspn(target + 8, "\n") : 0,
        target ? target + 8 : "");
    if (memmem(bytes, size, "fatal instruction", 17))
        abort();
    job->has_failed |= !is_whole || memmem(bytes, size, "bogus instruction", 17);
    return is_whole ? 0 : INVALID_INPUT;
}

int API(Complete)(const struct job *job)
{
    enum { PTX_COMPILE = 4 };
    return job->has_failed ? PTX_COMPILE : 0;
}

int API(GetLinkedCubinSize)(const struct job *job, size_t *size)
{
    *size = sizeof cubin;
    return job->has_failed;
}

int API(GetLinkedCubin)(const struct job *job, void *bytes)
{
    memcpy(bytes, cubin, sizeof cubin);
    return job->has_failed;
}

int API(GetErrorLogSize)(const struct job *job, size_t *size)
{
    *size = job->has_failed ? sizeof complaint : 0;
    return 0;
}

int API(GetErrorLog)(const struct job *job, char *log)
{
    memcpy(log, complaint, job->has_failed ? sizeof complaint : 0);
    return 0;
}
