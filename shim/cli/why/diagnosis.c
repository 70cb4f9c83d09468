#include "cli/why/diagnosis.h"

#include "base/status.h"
#include "cli/causes/examine.h"
#include "cli/machine/compilers.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/drivers.h"
#include "cli/machine/installed.h"
#include "cli/machine/static_runtime.h"
#include "cli/model/contents.h"
#include "cli/model/copies.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/why/probes.h"
#include "cli/why/wording.h"
#include "image/family.h"

#include <unistd.h>

/* The work on one process. */
struct inquiry {
    struct run_diagnosis *diagnosis;
    struct list *shown; /* the causes that are seen to have happened */
    bool has_shim, has_failed, has_any_driver_started;
    const struct replay *replay;
    struct examination examination;
    struct list unconfirmed; /* the paths of files that may have failed to load for a function */
};

static const struct dependency *program_in(const struct inquiry *inquiry)
{
    return inquiry->replay->loaded.items[0];
}

/* The first file that calls the driver or that runtime. */
static const struct dependency *user_of_table(const struct inquiry *inquiry, enum table table)
{
    FOR_EACH (const struct dependency, library, inquiry->replay->loaded)
        FOR_EACH (const struct import, import, library->file->imports)
            if (import->table == table || table == TABLE_DRIVER)
                return library;
    return program_in(inquiry);
}

static void blame_missing(struct inquiry *inquiry, const struct dependency *user, const char *name)
{
    name = file_name_of(name);
    const struct dependency *copy = nearest_copy(inquiry->replay->model.roots, user, name);
    list_add_once(inquiry->shown, blame_gap(&inquiry->examination, user, copy, true));
}

static void blame_unavailable(struct inquiry *inquiry, const struct dependency *library,
                              bool is_opened_itself)
{
    const struct dependency *user = library->needed_by;
    if (!is_nvidia_name(library->name) && !uses_cuda(user->file))
        return;
    /* ctypes and the like open libraries for others, and the program is the one to name. */
    if (is_opened_itself && !uses_cuda(user->file))
        user = program_in(inquiry);
    if (!library->file || !library->file->problem) {
        blame_missing(inquiry, user, library->name);
        return;
    }
    struct cause *cause =
        cause_for(&inquiry->examination, CAUSE_WRONG_LIBRARY, library->file->path, user, true);
    cause->name = file_name_of(library->name);
    cause->library = library;
    cause->detail = library->file->problem;
    cause->is_beyond_shim = true;
    list_add_once(inquiry->shown, cause);
}

/* A package stops at its first file that fails. PyTorch's needs only the runtime, and a dozen more
 * libraries would fail one run after another. So this adds what its import is certain to need. */
static void blame_rest_of_package(struct inquiry *inquiry, const struct dependency *failed)
{
    struct package *package =
        failed->file && !failed->file->is_program ? package_of(failed->path) : NULL;
    if (!package || !inquiry->has_failed)
        return;
    const struct process_model *model = model_of_import(inquiry->replay->model.roots, package);
    FOR_EACH (const struct dependency, library, model->process.loaded) {
        if (library->file || !is_nvidia_name(library->name) ||
            !is_certain(model, library->needed_by) ||
            process_library(&inquiry->replay->model.process, library->name))
            continue;
        list_add_text_once(&inquiry->diagnosis->not_found, library->name);
        blame_missing(inquiry, library->needed_by, library->name);
    }
}

static void examine_load(struct inquiry *inquiry, const struct failed_load *load)
{
    bool is_replaced = found_substitute(inquiry->replay, load);
    bool is_probe = is_replaced || was_survived(inquiry->replay, load, inquiry->has_failed);
    struct list lacking = is_probe ? load->unavailable : all_lacking(inquiry->replay, load);
    FOR_EACH (const struct dependency, library, lacking)
        if (!is_replaced && is_nvidia_name(library->name))
            list_add_text_once(&inquiry->diagnosis->not_found, file_name_of(library->name));
    if (is_probe)
        return;
    FOR_EACH (const struct dependency, library, lacking)
        blame_unavailable(inquiry, library, library == load->files.items[0]);
    if (load->unavailable.count && inquiry->shown->count)
        blame_rest_of_package(inquiry, load->files.items[0]);
    FOR_EACH (const struct dependency, library, load->files)
        if (!load->unavailable.count && !is_of_cudashim(library->file) &&
            uses_cuda(library->file)) {
            list_add_once(&inquiry->examination.libraries, library);
            list_add(&inquiry->unconfirmed, library->file->path);
        }
}

static void blame_stub(struct inquiry *inquiry, const struct event_record *record)
{
    struct examination *examination = &inquiry->examination;
    enum function function = function_find(record->name);
    enum table table =
        function_is_driver(function) ? TABLE_DRIVER : table_of_major(record->runtime / 1000);
    bool is_imported = false;
    FOR_EACH (const struct finding, finding, examination->analysis->findings)
        is_imported |= strcmp(finding->name, record->name) == 0;
    if (function != FUNCTION_COUNT && !is_imported && table != TABLE_NONE &&
        function_is_driver(function) == (table == TABLE_DRIVER) && examination->is_used[table])
        examine_call(examination, program_in(inquiry),
                     NEW(struct import, function_name(function), function, table));
    FOR_EACH (const struct cause, cause, examination->analysis->causes)
        if (map_get(&cause->has_name, record->name))
            list_add_once(inquiry->shown, cause);
}

static void blame_refusal(struct inquiry *inquiry, const struct event_record *record)
{
    const struct dependency *user = replay_library(inquiry->replay, record->file);
    if (*record->file && user->file != elf_file_at(record->file))
        user = NEW(struct dependency, .name = record->file, .path = record->file,
                   .origin = directory_of(record->file), .root = program_in(inquiry),
                   .file = plain_file_at(record->file));
    struct kernel_verdict verdict = {.fit = lacks_code(record) ? FIT_NO_CODE
                                            : record->ptx      ? FIT_NEWER_PTX
                                                               : FIT_COMPRESSION,
                                     .ptx_version = record->ptx,
                                     .driver_needed =
                                         record->ptx ? driver_of_ptx_version(record->ptx) : 0};
    int gpu = record->gpu ? record->gpu : inquiry->examination.analysis->gpus[0];
    struct cause *cause = blame_kernels(&inquiry->examination, user, gpu, &verdict, true);
    if (lacks_code(record))
        cause->targets = record->targets;
    else
        cause->detail = obstacle_text(record);
    cause->is_beyond_shim = true;
    cause->needs_compiler = record->compiler_cures;
    cause->compiler = NULL;
    list_add_once(inquiry->shown, cause);
}

static void blame_error_35(struct inquiry *inquiry, const struct dependency *user, int major,
                           int driver)
{
    if (user->file->table != TABLE_NONE)
        user = user_of_table(inquiry, user->file->table);
    struct cause *cause =
        blame_old_driver(&inquiry->examination, CAUSE_DRIVER_MAJOR, user, major * 1000, true);
    cause->has = driver;
    list_add_once(inquiry->shown, cause);
}

/* A worker that was given no GPU finds none, and cuInit fails in a child of fork. Neither is news
 * where another process had the GPU, nor is the driver that a program tries before one that works.
 */
static bool is_failure(const struct inquiry *inquiry, const struct event_record *record)
{
    if (record->event == EVENT_DRIVER_FAILED && inquiry->has_any_driver_started)
        return inquiry->has_failed && !has_event(inquiry->replay->history, EVENT_DRIVER_STARTED) &&
               record->status != STATUS_NO_DEVICE && record->status != STATUS_NOT_INITIALIZED;
    if (record->event == EVENT_STUB || record->event == EVENT_SKIPPED_IMAGE)
        return inquiry->has_failed;
    return record->event >= EVENT_MISSING && record->event < EVENT_FIRST_PRIVATE;
}

static void blame_failure(struct inquiry *inquiry, const struct event_record *record)
{
    const struct dependency *owner = replay_library(inquiry->replay, record->file);
    if (record->event == EVENT_MISSING) {
        list_add_text_once(&inquiry->diagnosis->not_found, record->name);
        blame_missing(inquiry, user_of_table(inquiry, table_named(record->name)), record->name);
    } else if (record->event == EVENT_DRIVER_FAILED && record->status == STATUS_NO_DEVICE) {
        inquiry->diagnosis->analysis.no_device = "the driver reports none (error 100)";
    } else if (record->event == EVENT_DRIVER_FAILED) {
        struct dependency *driver = dependency_at(owner, DRIVER_SONAME, record->file);
        if (owner == program_in(inquiry))
            inquiry->examination.entries[TABLE_DRIVER] = driver;
        if (driver->file)
            list_add_once(inquiry->shown, blame_failed_driver(&inquiry->examination,
                                                              trial_problem(record->status)));
    } else if (record->event == EVENT_DRIVER_TOO_OLD) {
        blame_error_35(inquiry, owner, record->runtime / 1000, record->driver);
    } else if (record->event == EVENT_STUB) {
        blame_stub(inquiry, record);
    } else {
        blame_refusal(inquiry, record);
    }
}

/* Under `--fallback stub`, and in part under `--no-preload`, the shim does not see a static runtime
 * fail. But such a runtime opens the driver only when it is called. Gives the file that has it. */
static const struct dependency *unseen_error_35(const struct inquiry *inquiry, int *driver_release)
{
    const struct history *history = inquiry->replay->history;
    struct elf_file *driver = loaded_library_of(history, TABLE_DRIVER);
    if (!driver || has_event(history, EVENT_DRIVER_STARTED) ||
        has_event(history, EVENT_DRIVER_TOO_OLD))
        return NULL;
    *driver_release = real_library_release(driver, TABLE_DRIVER);
    FOR_EACH (const struct event_record, record, history->records) {
        if (record->event != EVENT_DLOPEN || table_named(record->name) != TABLE_DRIVER)
            continue;
        const struct dependency *caller = program_in(inquiry);
        caller = *record->file ? dependency_at(caller, record->file, record->file) : caller;
        if (caller->file && static_runtime_release(caller->file) / 1000 > *driver_release / 1000)
            return caller;
    }
    return NULL;
}

/* The loader stops at a function that no library has: as it loads the file, or at the first call,
 * and the process then ends without its destructors. */
static void blame_missing_functions(struct inquiry *inquiry)
{
    bool was_cut_short = inquiry->has_failed && !has_event(inquiry->replay->history, EVENT_EXIT);
    FOR_EACH (const struct cause, cause, inquiry->diagnosis->analysis.causes) {
        bool is_fatal = cause->kind == CAUSE_WRONG_LIBRARY ||
                        (cause->kind == CAUSE_OLD_LIBRARY && cause->table == TABLE_NONE);
        FOR_EACH (const struct finding, finding, cause->findings)
            is_fatal |= finding->outcome == OUTCOME_MISSING &&
                        cause->kind != CAUSE_MISSING_LIBRARY && cause->kind != CAUSE_OFF_PATH &&
                        (finding->route == CUDASHIM_ROUTE_UNKNOWN || !inquiry->has_shim);
        bool is_unconfirmed = false;
        FOR_EACH (const char, path, cause->files)
            is_unconfirmed |= list_has_text(&inquiry->unconfirmed, path);
        if (!is_fatal || !(is_unconfirmed || was_cut_short) ||
            !list_add_once(inquiry->shown, cause))
            continue;
        FOR_EACH (const char, name, cause->names)
            list_add_text_once(&inquiry->diagnosis->lacking,
                               format("%s for %s", name, short_path(cause->files.items[0])));
    }
}

static const struct dependency *loaded_compiler(const struct inquiry *inquiry,
                                                enum compiler compiler)
{
    static const char *const parts[COMPILER_COUNT] = {"libnvrtc", "libnvvm", "libnvJitLink"};
    FOR_EACH (const struct dependency, library, inquiry->replay->loaded)
        if (strcmp(part_name(library->name), parts[compiler]) == 0)
            return library;
    return NULL;
}

/* NVVM is loaded only to be used. NVRTC and nvJitLink also come along with other libraries, so they
 * are a pair only where the program's own code has asked for nvJitLink. */
static void blame_old_linker(struct inquiry *inquiry)
{
    const struct dependency *linker = loaded_compiler(inquiry, COMPILER_JITLINK);
    for (enum compiler compiler = 0; linker && compiler < COMPILER_JITLINK; compiler++) {
        const struct dependency *library = loaded_compiler(inquiry, compiler);
        if (!library || (compiler == COMPILER_NVRTC && is_nvidia_name(linker->needed_by->path)))
            continue;
        int has = compiler_release(COMPILER_JITLINK, linker->file);
        int release = compiler_release(compiler, library->file);
        if (!has || has >= release)
            continue;
        struct cause *cause = cause_for(&inquiry->examination, CAUSE_OLD_JITLINK,
                                        linker->file->path, program_in(inquiry), true);
        cause->name = compiler_soname(COMPILER_JITLINK, release / 1000);
        cause->library = linker;
        cause->has = has;
        cause->needs = release;
        cause->detail = format("%s %s", compiler_name(compiler), release_text(release));
        cause->is_beyond_shim = true;
        cause_add_name(cause, cause->name);
        list_add_once(inquiry->shown, cause);
    }
}

/* This starts the driver in a child process, so a healthy run must not come here. */
static void examine_libraries(struct inquiry *inquiry)
{
    struct examination *examination = &inquiry->examination;
    struct analysis *analysis = examination->analysis;
    const char *no_device = analysis->no_device;
    examination->is_used[TABLE_DRIVER] = true;
    FOR_EACH (const struct dependency, library, inquiry->replay->loaded)
        if (library->file->table != TABLE_NONE && !examination->entries[library->file->table]) {
            examination->entries[library->file->table] = library;
            examination->is_used[library->file->table] = true;
        }
    examine_providers(examination);
    analysis->no_device = no_device;
    FOR_EACH (const struct dependency, user, examination->libraries) {
        examine_functions(examination, user);
        examine_symbols(examination, user);
    }
}

/* A missing part of the driver has one cure where the rest is there, and another where it is not.
 */
static void note_driver(struct inquiry *inquiry)
{
    struct elf_file *file = loaded_library_of(inquiry->replay->history, TABLE_DRIVER);
    if (!file && installed_libraries_of(TABLE_DRIVER)->count)
        file = installed_libraries_of(TABLE_DRIVER)->items[0];
    if (file)
        note_use(&inquiry->examination, TABLE_DRIVER,
                 (struct provider){file, real_library_release(file, TABLE_DRIVER)}, 0);
}

static void examine_process(struct inquiry *inquiry)
{
    const struct replay *replay = inquiry->replay;
    list_add_all(&inquiry->examination.libraries, replay->loaded);
    FOR_EACH (const struct failed_load, load, replay->failed_loads)
        examine_load(inquiry, load);
    if (inquiry->shown->count)
        note_driver(inquiry);
    struct list failures = {0};
    FOR_EACH (const struct event_record, record, replay->history->records)
        if (is_failure(inquiry, record))
            list_add(&failures, record);
    int driver = 0;
    const struct dependency *too_new = unseen_error_35(inquiry, &driver);
    /* With no preload, a call of cuInit may pass the shim by. A trial then tells its answer. */
    bool needs_trial = !inquiry->has_shim && loaded_library_of(replay->history, TABLE_DRIVER) &&
                       !has_event(replay->history, EVENT_DRIVER_STARTED) && !failures.count;
    if (!failures.count && !too_new && !needs_trial && !inquiry->unconfirmed.count &&
        !(inquiry->has_failed && replay->loaded.count > 1))
        return;
    examine_libraries(inquiry);
    FOR_EACH (const struct event_record, record, failures)
        blame_failure(inquiry, record);
    if (too_new)
        blame_error_35(inquiry, too_new, static_runtime_release(too_new->file) / 1000, driver);
    FOR_EACH (const struct cause, cause, inquiry->diagnosis->analysis.causes)
        if (needs_trial && !too_new && cause->kind == CAUSE_DRIVER_FAILS)
            list_add_once(inquiry->shown, cause);
    blame_missing_functions(inquiry);
    if (inquiry->has_failed && !inquiry->shown->count)
        blame_old_linker(inquiry);
}

/* What gives a container the host's driver, or NULL outside one. */
static const char *container_option(void)
{
    if (getenv("APPTAINER_CONTAINER") || getenv("SINGULARITY_CONTAINER") ||
        access("/.singularity.d", F_OK) == 0)
        return "`--nv`";
    if (access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0 ||
        getenv("container") || getenv("KUBERNETES_SERVICE_HOST"))
        return "`--gpus all` (in Kubernetes, a limit for nvidia.com/gpu)";
    return NULL;
}

static void set_search_path(const char *value)
{
    if (value && *value)
        setenv("LD_LIBRARY_PATH", value, 1);
    else
        unsetenv("LD_LIBRARY_PATH");
}

void diagnose_run(struct run_diagnosis *diagnosis, struct list histories, const char *command,
                  bool has_shim, bool has_failed)
{
    struct analysis *analysis = &diagnosis->analysis;
    struct list shown = {0};
    bool has_any_driver_started = false;
    FOR_EACH (const struct history, history, histories)
        has_any_driver_started |= has_event(history, EVENT_DRIVER_STARTED);
    const char *own_path = getenv("LD_LIBRARY_PATH");
    FOR_EACH (const struct history, history, histories) {
        set_search_path(history->search_path ? history->search_path : own_path);
        struct replay *replay = replay_of(history, &analysis->roots);
        replay->model.command = command;
        examine_process(&(struct inquiry){diagnosis,
                                          &shown,
                                          has_shim,
                                          has_failed,
                                          has_any_driver_started,
                                          replay,
                                          {.analysis = analysis, .model = &replay->model},
                                          {0}});
    }
    set_search_path(own_path);
    analysis->causes = shown;
    analysis->container_option = container_option();
    find_better_copies(analysis, shown);
    /* It has just run under the shim, so only other options of run are worth advising. */
    FOR_EACH (struct cause, cause, shown) {
        cause->lacks_shim = cause->kind == CAUSE_OFF_PATH;
        cause->needs_compat_option = cause->needs_compat;
        cause->is_beyond_shim |= cause->is_installed;
        cause->is_installed = false;
        cause->is_in_several_processes = false;
        cause->model = ((struct cause *)shown.items[0])->model;
    }
}
