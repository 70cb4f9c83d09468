/* Files are reached through syscall(), which no other preload takes over, and which is no point of
 * cancellation: a cancelled thread would leave the descriptor open. */
#include "base/record.h"

#include "base/text.h"
#include "version.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

/* Each event has its own allowance, so that a thousand repairs do not hide the failure after them.
 */
enum { MAX_OF_AN_EVENT = 64, MAX_OF_A_PRIVATE_EVENT = 512, REMEMBERED_LINES = 4096 };
enum { MAX_TEXT = 2048, MAX_SEARCH_PATH = 32768 };

const char *event_name(enum event event)
{
    static const char names[EVENT_COUNT][16] = {[EVENT_BRIDGED] = "bridged",
                                                [EVENT_EMULATED] = "emulated",
                                                [EVENT_REPAIRED] = "repaired",
                                                [EVENT_DRIVER_REPLACED] = "driver-replaced",
                                                [EVENT_MISSING] = "missing",
                                                [EVENT_DRIVER_FAILED] = "driver-failed",
                                                [EVENT_DRIVER_TOO_OLD] = "driver-too-old",
                                                [EVENT_STUB] = "stub",
                                                [EVENT_REFUSED] = "refused",
                                                [EVENT_WRAPPED] = "wrapped",
                                                [EVENT_SKIPPED_IMAGE] = "skipped-image",
                                                [EVENT_DRIVER_STARTED] = "driver-started",
                                                [EVENT_LOADED] = "loaded",
                                                [EVENT_DLOPEN] = "dlopen",
                                                [EVENT_EXEC] = "exec",
                                                [EVENT_EXIT] = "exit"};
    return names[event];
}

bool record_is_on(void)
{
    static atomic_int answer_plus_one;
    if (!answer_plus_one)
        answer_plus_one =
            1 + (text_of_variable(RECORD_VARIABLE).length || text_of_variable(WHY_VARIABLE).length);
    return answer_plus_one - 1;
}

/* FNV-1a. The final NUL counts, so that "ab" and "c" differ from "a" and "bc". */
static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (text = text ? text : "";; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
        if (!*text)
            return hash;
    }
}

static bool is_worth_writing(const struct event_record *record)
{
    static _Atomic(uint64_t) written[REMEMBERED_LINES];
    static atomic_int counts[EVENT_COUNT];
    static _Atomic(pid_t) process;
    /* A child of fork has a file of its own, and starts afresh. */
    pid_t earlier = atomic_exchange(&process, getpid());
    for (size_t at = 0; earlier && earlier != process && at < REMEMBERED_LINES; at++) {
        written[at] = 0;
        counts[at % EVENT_COUNT] = 0;
    }

    uint64_t hash = hash_text(1, event_name(record->event));
#define X(field) hash = hash_text(hash, record->field);
    RECORD_TEXTS(X)
#undef X
#define X(field) hash = hash_text(hash ^ (unsigned)record->field, "");
    RECORD_NUMBERS(X)
#undef X
    /* Two lines that share a place may be repeated, and the allowance still bounds them. */
    int allowance = record->event < EVENT_FIRST_PRIVATE ? MAX_OF_AN_EVENT : MAX_OF_A_PRIVATE_EVENT;
    return counts[record->event] < allowance &&
           atomic_exchange(&written[(hash >> 32) % REMEMBERED_LINES], hash) != hash &&
           counts[record->event]++ < allowance;
}

/* It is mapped for each line, since the program may call CUDA on a small stack. */
struct record_draft {
    struct utsname system;
    struct timespec now;
    char path[PATH_MAX];
    size_t length;
    char line[MAX_RECORD_LINE];
};

#define APPEND(draft, ...)                                                                         \
    ((draft)->length += sprintf((draft)->line + (draft)->length, __VA_ARGS__))

/* A byte that is not UTF-8 becomes a lone surrogate, as it does in Python's file names. */
static void add_text(struct record_draft *draft, const char *key, const char *text, size_t most)
{
    if (!text || !*text)
        return;
    APPEND(draft, ",\"%s\":\"", key);
    for (size_t end = draft->length + most; *text && draft->length < end;) {
        int length = printable_length(text), byte = (unsigned char)*text;
        if (length && byte != '"' && byte != '\\')
            APPEND(draft, "%.*s", length, text);
        else
            APPEND(draft, "\\u%04x", byte < 0x80 ? byte : 0xdc00 + byte);
        text += length ? length : 1;
    }
    APPEND(draft, "\"");
}

static const char *scheduler_job(void)
{
    static const char variables[][16] = {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "JOB_ID"};
    const char *job = NULL;
    for (size_t at = 0; !job && at < sizeof variables / sizeof *variables; at++)
        job = getenv(variables[at]);
    return job;
}

/* The path that exec was given tells one Python environment from another, where /proc would give
 * the interpreter that they all link to. */
static const char *program_path(char buffer[PATH_MAX])
{
    const char *given = (const char *)getauxval(AT_EXECFN);
    size_t length = given && *given != '/' && getcwd(buffer, PATH_MAX) ? strlen(buffer) : 0;
    snprintf(buffer + length, PATH_MAX - length, "%s%s", length ? "/" : "", given ? given : "");
    /* The program may have left the directory that it was started in. */
    if (access(buffer, F_OK) != 0) {
        ssize_t read = readlink("/proc/self/exe", buffer, PATH_MAX - 1);
        buffer[read < 0 ? 0 : read] = '\0';
    }
    for (char *dot; (dot = strstr(buffer, "/./"));)
        memmove(dot, dot + 2, strlen(dot + 2) + 1);
    return buffer;
}

static struct record_draft *draft_of(const struct event_record *record)
{
    struct record_draft *draft =
        mmap(NULL, sizeof *draft, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (draft == MAP_FAILED)
        return NULL;
    uname(&draft->system);
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &draft->now);
    APPEND(draft, "{\"version\":%d,\"event\":\"%s\",\"time\":%ld,\"user\":%u,\"pid\":%d",
           RECORD_VERSION, event_name(record->event), (long)draft->now.tv_sec, getuid(), getpid());
    add_text(draft, "host", draft->system.nodename, MAX_TEXT);
    add_text(draft, "job", scheduler_job(), MAX_TEXT);
    add_text(draft, "program", program_path(draft->path), MAX_TEXT);
    add_text(draft, "shim", shim_version, MAX_TEXT);
#define X(field)                                                                                   \
    add_text(draft, #field, record->field,                                                         \
             &record->field == &record->search_path ? MAX_SEARCH_PATH : MAX_TEXT);
    RECORD_TEXTS(X)
#undef X
#define X(field)                                                                                   \
    if (record->field)                                                                             \
        APPEND(draft, ",\"" #field "\":%d", record->field);
    RECORD_NUMBERS(X)
#undef X
    APPEND(draft, "}\n");
    return draft;
}

static bool file_path(char path[PATH_MAX], struct text directory, const char *kind,
                      const struct utsname *system, pid_t process, uint64_t suffix)
{
    return directory.length &&
           snprintf(path, PATH_MAX, "%.*s/%s.%.*s.%u.%d.%lx.jsonl", (int)directory.length,
                    directory.start, kind, (int)strcspn(system->nodename, "/"), system->nodename,
                    geteuid(), process, suffix) < PATH_MAX;
}

/* Each process has a file of its own, because NFS mixes up what two nodes append to one. In a
 * directory that is open to all, the name may already be another user's file, link or FIFO: then
 * this gives false. */
static bool write_to(struct record_draft *draft, struct text directory, const char *kind,
                     uint64_t suffix, int flag)
{
    if (!file_path(draft->path, directory, kind, &draft->system, getpid(), suffix))
        return true;
    long descriptor =
        syscall(SYS_openat, AT_FDCWD, draft->path,
                O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | flag, 0644);
    if (descriptor < 0)
        return errno == ENOENT;
    struct stat status = {0};
    struct rlimit limit = {0};
    bool is_own = syscall(SYS_fstat, descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                  status.st_nlink == 1 && (status.st_uid == geteuid() || flag == O_EXCL);
    /* To write past `ulimit -f` would kill the program with SIGXFSZ. */
    getrlimit(RLIMIT_FSIZE, &limit);
    if (is_own && status.st_size + draft->length <= limit.rlim_cur)
        syscall(SYS_write, descriptor, draft->line, draft->length);
    syscall(SYS_close, descriptor);
    return is_own;
}

static void append_in(struct record_draft *draft, const char *variable)
{
    if (!write_to(draft, text_of_variable(variable), "process", 0, O_APPEND))
        write_to(draft, text_of_variable(variable), "process", draft->now.tv_nsec + 1, O_EXCL);
}

void record_write(const struct event_record *record)
{
    bool is_private = record->event >= EVENT_FIRST_PRIVATE;
    if (!record_is_on() || (is_private && !text_of_variable(WHY_VARIABLE).length) ||
        !is_worth_writing(record))
        return;
    int saved_errno = errno;
    struct record_draft *draft = draft_of(record);
    if (draft) {
        append_in(draft, WHY_VARIABLE);
        if (!is_private)
            append_in(draft, RECORD_VARIABLE);
        munmap(draft, sizeof *draft);
    }
    errno = saved_errno;
}

/* execvp is given a bare name, and the program then sees the path that was found for it. */
static uint64_t hash_file_name(const char *path)
{
    return hash_text(1, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
}

void record_exec(const char *program, const char *search_path)
{
    int saved_errno = errno;
    struct record_draft *draft =
        draft_of(&(struct event_record){EVENT_EXEC, .name = program, .search_path = search_path});
    if (draft) {
        write_to(draft, text_of_variable(WHY_VARIABLE), "exec", hash_file_name(program), O_EXCL);
        munmap(draft, sizeof *draft);
    }
    errno = saved_errno;
}

/* The note has this process's number after exec, and its parent's after posix_spawn. */
void record_withdraw_exec(const char *program)
{
    int saved_errno = errno;
    struct text directory = text_of_variable(WHY_VARIABLE);
    struct utsname system = {0};
    char path[PATH_MAX];
    uname(&system);
    pid_t writers[] = {getpid(), getppid()};
    for (size_t at = 0; directory.length && at < sizeof writers / sizeof *writers; at++)
        if (file_path(path, directory, "exec", &system, writers[at], hash_file_name(program)) &&
            unlink(path) == 0)
            break;
    errno = saved_errno;
}
