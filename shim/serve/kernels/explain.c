#include "serve/kernels/explain.h"

#include "base/config.h"
#include "base/functions.h"
#include "base/log.h"
#include "base/status.h"
#include "dispatch/events.h"
#include "find/search.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 600, MAX_PHRASE = 400 };

#define PTX_PARTS(version) (version) / 10, (version) % 10

static atomic_bool has_explained_failure;

static enum log_level warn_once(atomic_bool *has_warned)
{
    return atomic_exchange(has_warned, true) ? LOG_INFO : LOG_WARN;
}

static const char *name_of(struct origin origin, char name[MAX_NAME])
{
    struct owner owner = owner_of(origin);
    if (origin.path)
        snprintf(name, MAX_NAME, "%s", owner.file);
    else if (*owner.file)
        snprintf(name, MAX_NAME, "the image at %s+%#zx", owner.file, owner.offset);
    else
        snprintf(name, MAX_NAME, "the image at %p", origin.address);
    return name;
}

void explain_repair(struct origin origin, const struct diagnosis *diagnosis, enum remedy remedy,
                    bool was_cached)
{
    char name[MAX_NAME];
    int version = diagnosis->fit == FIT_NEWER_PTX ? diagnosis->ptx_version : 0;
    if (record_is_on())
        record_repair(remedy == REMEDY_PTXAS     ? BY_PTXAS
                      : remedy == REMEDY_JITLINK ? BY_NVJITLINK
                      : version                  ? BY_LOWERING
                                                 : BY_DECOMPRESSION,
                      version, 0, owner_of(origin).file);
    if (log_threshold() < LOG_INFO)
        return;
    if (remedy != REMEDY_LOWER)
        log_line(LOG_INFO, "%s was compiled by %s%s", name_of(origin, name), compiler_label(remedy),
                 was_cached ? " in an earlier load" : "");
    else if (version)
        log_line(LOG_INFO, "%s: its PTX %d.%d was lowered to the driver's version",
                 name_of(origin, name), PTX_PARTS(version));
    else
        log_line(LOG_INFO, "%s: its code was decompressed", name_of(origin, name));
}

/* The lines of a log are such as "ptxas /proc/self/fd/0, line 27; error   : Feature ...". */
void word_complaint(char complaint[MAX_COMPLAINT], const char *who, const char *log, int signal)
{
    const char *level = strstr(log, "error   : ");
    level = level ? level : strstr(log, "fatal   : ");
    const char *words = level ? level + strlen("error   : ") : log;
    if (signal && !level)
        snprintf(complaint, MAX_COMPLAINT, "%s was ended by signal %d", who, signal);
    else
        snprintf(complaint, MAX_COMPLAINT, "%s %s%.*s", who, *words ? "says: " : "could not be run",
                 (int)strcspn(words, "\n"), words);
}

/* Such as "ptxas 13.5 or later (COMMAND)". It is empty where no compiler is missing. */
static const char *missing_compiler(char phrase[MAX_PHRASE], const struct compiler_job *job)
{
    *phrase = 0;
    if (job->missing && !*job->complaint)
        snprintf(phrase, MAX_PHRASE, "%s %d.%d or later (" INSTALL_COMPILER ")",
                 compiler_label(job->missing), RELEASE_PARTS(job->release));
    return phrase;
}

void explain_lowering(struct origin origin, const struct diagnosis *diagnosis, int driver,
                      const struct compiler_job *job)
{
    static atomic_bool has_warned;
    char name[MAX_NAME], compiler[MAX_PHRASE];
    if (!atomic_exchange(&has_warned, true))
        log_line(LOG_WARN,
                 "%s has PTX %d.%d, which was lowered for the CUDA %d.%d driver. That older "
                 "compiler has bugs that can give wrong results%s%s%s",
                 name_of(origin, name), PTX_PARTS(diagnosis->ptx_version), RELEASE_PARTS(driver),
                 *missing_compiler(compiler, job) ? ". Install "
                 : *job->complaint                ? ", but "
                                                  : "",
                 compiler, job->complaint);
}

void explain_register_limit(int release_of_jitlink)
{
    static atomic_bool has_warned;
    if (!atomic_exchange(&has_warned, true))
        log_line(LOG_WARN,
                 "nvJitLink %d.%d must hold kernels to 64 registers, which slows large ones. "
                 "Install ptxas (" INSTALL_COMPILER ")",
                 RELEASE_PARTS(release_of_jitlink));
}

static const struct {
    enum obstacle obstacle;
    char phrase[64];
} problems[] = {
    [LOWERED] = {OBSTACLE_REFUSED, "the driver refuses its code too"},
    [LOWERING_LACKS_ZSTD] = {OBSTACLE_NO_DECOMPRESSOR, "no library can decompress it"},
    [LOWERING_LACKS_LZ4] = {OBSTACLE_NO_DECOMPRESSOR, "no library can decompress it"},
    [LOWERING_LACKS_MEMORY] = {OBSTACLE_NO_MEMORY, "memory ran out"},
    [LOWERING_FOUND_DAMAGE] = {OBSTACLE_DAMAGED, "it is damaged"},
    [LOWERING_TOO_LARGE] = {OBSTACLE_TOO_LARGE, "it claims more than 1 GiB"},
    [LOWERING_NOT_ALLOWED] = {OBSTACLE_NO_COMPILER,
                              "it needs the compiler that CUDASHIM_REPAIR names"},
    [LOWERING_LACKS_INSTRUCTIONS] = {OBSTACLE_NEWER_INSTRUCTIONS, "it needs newer instructions"},
    [LOWERING_LACKS_LINKER] = {OBSTACLE_NEEDS_LINKER,
                               "it needs to be linked with the newer toolkit's machine code"},
};

const char *lowering_problem(enum lowering lowering)
{
    return problems[lowering].phrase;
}

/* What follows "Install", before the driver. */
static void word_cure(char cure[MAX_PHRASE], enum lowering lowering, const struct compiler_job *job)
{
    if (lowering == LOWERING_LACKS_ZSTD || lowering == LOWERING_LACKS_LZ4)
        snprintf(cure, MAX_PHRASE,
                 lowering == LOWERING_LACKS_ZSTD ? "zstd (libzstd.so.1)" : "LZ4 (liblz4.so.1)");
    else
        missing_compiler(cure, job);
    if (*cure)
        snprintf(cure + strlen(cure), MAX_PHRASE - strlen(cure), ", or ");
}

void explain_failure(struct origin origin, const struct diagnosis *diagnosis, int driver,
                     enum lowering lowering, const struct compiler_job *job)
{
    char name[MAX_NAME], obstacle[MAX_PHRASE], cure[MAX_PHRASE];
    snprintf(obstacle, sizeof obstacle, "%s%s%s", lowering_problem(lowering),
             *job->complaint ? ", and " : "", job->complaint);
    word_cure(cure, lowering, job);
    if (record_is_on())
        record_refusal(problems[lowering].obstacle,
                       lowering >= LOWERING_NOT_ALLOWED && job->missing && !*job->complaint,
                       diagnosis->fit == FIT_NEWER_PTX ? diagnosis->ptx_version : 0, 0,
                       owner_of(origin).file);
    if (diagnosis->fit == FIT_NEWER_PTX)
        log_line(
            warn_once(&has_explained_failure),
            "%s has PTX %d.%d, but the CUDA %d.%d driver reads only up to %d.%d, and it cannot "
            "be repaired: %s. Install %sa driver for CUDA %d.%d",
            name_of(origin, name), PTX_PARTS(diagnosis->ptx_version), RELEASE_PARTS(driver),
            PTX_PARTS(ptx_version_of_driver(driver)), obstacle, cure,
            RELEASE_PARTS(driver_of_ptx_version(diagnosis->ptx_version)));
    else
        log_line(warn_once(&has_explained_failure),
                 "%s is compressed in a way that the CUDA %d.%d driver cannot read, and it cannot "
                 "be repaired: %s. Install %sa newer driver",
                 name_of(origin, name), RELEASE_PARTS(driver), obstacle, cure);
}

void explain_retargeting(struct origin origin, int gpu)
{
    char name[MAX_NAME];
    if (record_is_on())
        record_repair(BY_RETARGETING, 0, gpu, owner_of(origin).file);
    if (log_threshold() >= LOG_INFO)
        log_line(LOG_INFO, "%s: its PTX was retargeted to sm_%d", name_of(origin, name), gpu);
}

void explain_refused_retargeting(struct origin origin, int gpu, const char *obstacle)
{
    static atomic_bool has_warned;
    char name[MAX_NAME];
    log_line(warn_once(&has_warned), "%s cannot be retargeted to sm_%d: %s", name_of(origin, name),
             gpu, obstacle);
}

void explain_refused_machine_code(struct origin origin, int driver, const struct compiler_job *job)
{
    static atomic_bool has_warned;
    char name[MAX_NAME], cure[MAX_PHRASE];
    word_cure(cure, LOWERED, job);
    log_line(warn_once(&has_warned),
             "the CUDA %d.%d driver's linker refused the machine code in %s, as it does any from a "
             "newer toolkit%s%s. Install %sa newer driver",
             RELEASE_PARTS(driver), name_of(origin, name), *job->complaint ? ", and " : "",
             job->complaint, cure);
}

static bool list_architecture(const struct code *code, void *context)
{
    struct missing_code *missing = context;
    char *list = missing->present;
    size_t length = strlen(list);
    if (code->kind == CODE_PTX || code->kind == CODE_CUBIN)
        snprintf(list + length, sizeof missing->present - length, "%s%s_%d%.1s", length ? ", " : "",
                 code->kind == CODE_PTX ? "compute" : "sm", code->architecture.number,
                 (char[]){code->architecture.suffix, 0});
    return false;
}

struct missing_code missing_code_of(const struct image *image, const void *address, int gpu)
{
    struct missing_code missing = {address, gpu, ""};
    if (image->form == IMAGE_BARE)
        list_architecture(&image->bare, &missing);
    else
        fatbin_each_code(image->input_count ? image_input(image, 0) : image->fatbin,
                         list_architecture, &missing);
    return missing;
}

void explain_missing_code(const struct missing_code *missing, const char *path)
{
    static atomic_bool has_warned;
    char name[MAX_NAME];
    struct origin origin = {path, missing->address};
    bool is_on_purpose = !path && owner_serves_gpu(missing->address, missing->gpu);
    if (record_is_on())
        record_missing_code(missing->gpu, missing->present, is_on_purpose, owner_of(origin).file);
    log_line(
        is_on_purpose ? LOG_INFO : warn_once(&has_warned),
        "%s has no code for this GPU, which is sm_%d; it has %s. Rebuild it with -arch=sm_%d%s",
        name_of(origin, name), missing->gpu, *missing->present ? missing->present : "none at all",
        missing->gpu,
        strstr(missing->present, "compute") && !config_retargets()
            ? ", or try cudashim run --retarget and check the results"
            : "");
}

/* The first of each is kept. */
static struct missing_code expected_missing;
static atomic_bool has_expected_missing, has_expected_late_repair;
static atomic_int expected_ptx_version, expected_driver;

void expect_missing_code(const struct missing_code *missing)
{
    static atomic_bool is_taken;
    if (atomic_exchange(&is_taken, true))
        return;
    expected_missing = *missing;
    has_expected_missing = true;
}

void expect_refused_ptx(int ptx_version, int driver)
{
    expected_driver = driver;
    expected_ptx_version = ptx_version;
}

void expect_late_repair(void)
{
    has_expected_late_repair = true;
}

void explain_expected_error(int status)
{
    if (status == STATUS_NEWER_PTX && !has_explained_failure &&
        atomic_exchange(&has_expected_late_repair, false))
        log_line(LOG_WARN,
                 "the runtime read its kernels before the shim could repair them: it was first "
                 "called through dlsym, or while a library was loading. Start the program with "
                 "cudashim run");
    if (status == STATUS_NO_CODE && atomic_exchange(&has_expected_missing, false))
        explain_missing_code(&expected_missing, NULL);
    int version = status == STATUS_INVALID_PTX ? atomic_exchange(&expected_ptx_version, 0) : 0;
    if (!version)
        return;
    record_refusal(OBSTACLE_NEWER_INSTRUCTIONS, true, version, 0, NULL);
    log_line(LOG_WARN,
             "the CUDA %d.%d driver refused PTX %d.%d that was lowered for it: it needs newer "
             "instructions. Install ptxas (" INSTALL_COMPILER "), or a driver for CUDA %d.%d",
             RELEASE_PARTS(expected_driver), PTX_PARTS(version),
             RELEASE_PARTS(driver_of_ptx_version(version)));
}
