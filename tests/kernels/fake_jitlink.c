/* Stands for nvJitLink 13.5. It prints the flags and the inputs of each job, and makes a cubin that
 * the strict driver takes. It refuses an input with the words "bogus instruction".
 *
 * Like the real one, it has state that exit destroys, some of which comes with its first job, and a
 * lock that a child of fork inherits. FAKE_JITLINK_WORK=N keeps it busy for N milliseconds, and
 * FAKE_JITLINK_TELLS=N has it write a byte to that descriptor before that work, and one after. */
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SAY(...) (getenv("STRICT_QUIET") ? 0 : printf(__VA_ARGS__))
#define API(name) __nvJitLink##name##_13_5

static const char cubin[64] = "\177ELF", complaint[] = "ptxas: bogus instruction\nand more";

struct job {
    bool has_failed;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int *early_state, *late_state;

static void destroy_early_state(void)
{
    free(early_state);
    early_state = NULL;
}

static void destroy_late_state(void)
{
    free(late_state);
    late_state = NULL;
}

__attribute__((constructor)) static void start(void)
{
    early_state = calloc(1, sizeof *early_state);
    atexit(destroy_early_state);
}

static void tell(void)
{
    const char *listener = getenv("FAKE_JITLINK_TELLS");
    if (listener && write((int)strtol(listener, NULL, 10), "", 1) != 1)
        abort();
}

static void work(void)
{
    const char *milliseconds = getenv("FAKE_JITLINK_WORK");
    tell();
    pthread_mutex_lock(&lock);
    struct timespec start, now;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (long spent = 0; milliseconds && spent < strtol(milliseconds, NULL, 10);) {
        *(volatile int *)early_state = *(volatile int *)late_state;
        clock_gettime(CLOCK_MONOTONIC, &now);
        spent = (now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000;
    }
    pthread_mutex_unlock(&lock);
    tell();
}

int API(Create)(struct job **job, uint32_t count, const char **flags)
{
    pthread_mutex_lock(&lock);
    if (!late_state && (late_state = calloc(1, sizeof *late_state)))
        atexit(destroy_late_state);
    pthread_mutex_unlock(&lock);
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
    job->has_failed |= !is_whole || memmem(bytes, size, "bogus instruction", 17);
    return is_whole ? 0 : INVALID_INPUT;
}

int API(Complete)(const struct job *job)
{
    enum { PTX_COMPILE = 4 };
    work();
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

int API(Destroy)(struct job **job)
{
    free(*job);
    *job = NULL;
    return 0;
}

/* The real one has every earlier release's names. The shim asks for these on a 13.0 driver. */
#define ALSO_13_1(name)                                                                            \
    extern __typeof__(API(name)) __nvJitLink##name##_13_1                                          \
        __attribute__((alias("__nvJitLink" #name "_13_5")))
ALSO_13_1(Create);
ALSO_13_1(AddData);
ALSO_13_1(Complete);
ALSO_13_1(GetLinkedCubinSize);
ALSO_13_1(GetLinkedCubin);
ALSO_13_1(Destroy);
