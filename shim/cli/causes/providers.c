/* Which driver and runtimes a process gets, and whether its driver starts. */
#include "base/config.h"
#include "base/status.h"
#include "cli/causes/examine.h"
#include "cli/machine/driver_choice.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/installed.h"
#include "cli/machine/program.h"
#include "cli/machine/static_runtime.h"
#include "cli/model/contents.h"
#include "cli/support/names.h"
#include "cli/support/paths.h"
#include "image/identify.h"

static struct provider provider_from(struct elf_file *file, enum table table)
{
    const struct driver *behind =
        file && table == TABLE_DRIVER && is_front(file) ? driver_at(file->path, "") : NULL;
    file = behind ? behind->file : file;
    return is_real_library(file, table) ? (struct provider){file, real_library_release(file, table)}
                                        : (struct provider){0};
}

void note_use(struct examination *examination, enum table table, struct provider provider,
              int floor)
{
    struct analysis *analysis = examination->analysis;
    if (floor > analysis->floors[table])
        analysis->floors[table] = floor;
    FOR_EACH (const struct provider, known, analysis->providers[table])
        if (known->file == provider.file)
            return;
    list_add(&analysis->providers[table],
             memcpy(allocate(sizeof provider), &provider, sizeof provider));
}

static void note_link(struct examination *examination, enum table table,
                      const struct dependency *library, const struct dependency *asker)
{
    if (examination->is_linked[table])
        return;
    examination->is_linked[table] = examination->is_used[table] = true;
    examination->entries[table] = library;
    examination->askers[table] = asker;
    if (examination->first_runtime == TABLE_NONE && table != TABLE_DRIVER)
        examination->first_runtime = table;
}

/* A library counts as what it is, and as what its name says where that is all there is. */
static void find_links(struct examination *examination)
{
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (library->found_by == FOUND_BY_PRELOAD && library->file->table != TABLE_NONE)
            note_link(examination, library->file->table, library, library->needed_by);
    FOR_EACH (const struct dependency, user, examination->libraries) {
        FOR_EACH (const char, name, user->file->needed) {
            const struct dependency *library = process_library(&examination->model->process, name);
            enum table table = library && library->file ? library->file->table : TABLE_NONE;
            if (table != TABLE_NONE)
                note_link(examination, table, library, user);
            if (table_named(name) != TABLE_NONE)
                note_link(examination, table_named(name), library, user);
        }
        FOR_EACH (const struct import, import, user->file->imports)
            examination->is_used[TABLE_DRIVER] = examination->is_used[import->table] = true;
        enum table opened = contents_of(user->file)->embedded_runtime;
        if (opened != TABLE_NONE && !examination->is_used[opened]) {
            examination->is_used[opened] = true;
            examination->askers[opened] = user;
        }
        examination->is_used[TABLE_DRIVER] |=
            has_static_runtime(user->file) || contents_of(user->file)->opens_cuda;
    }
}

/* A driver that nothing links is opened by the runtime, and a runtime by the shim. */
static const struct dependency *opener_of(const struct examination *examination, enum table table)
{
    const struct dependency *shim = shim_in(examination->model);
    if (shim && shim->needed_by)
        return table == TABLE_DRIVER ? driver_opener(&examination->model->process.loaded)
                                     : shim->needed_by;
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (table == TABLE_DRIVER &&
            (library->file->table != TABLE_NONE || has_static_runtime(library->file) ||
             contents_of(library->file)->opens_cuda))
            return library;
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (library->file->imports.count)
            return library;
    return examination->libraries.items[0];
}

static void choose(struct examination *examination, enum table table)
{
    const struct question *question = &examination->analysis->question;
    if (!examination->askers[table])
        examination->askers[table] = opener_of(examination, table);
    if (is_supposed(question, table)) {
        examination->plain[table].release = question->supposed[table];
        examination->shimmed[table] = examination->plain[table];
        examination->entries[table] = NULL;
        return;
    }
    if (!examination->entries[table])
        examination->entries[table] =
            dependency_find(examination->askers[table], table_soname(table));
    const struct dependency *library = examination->entries[table];
    if (!list_has(&examination->off_path, library))
        examination->plain[table] = provider_from(library->file, table);
    examination->shimmed[table] = examination->plain[table];
    if (!examination->plain[table].file || config_paths(table)) {
        const struct list *installed = installed_libraries_of(table);
        examination->shimmed[table] =
            provider_from(installed->count ? installed->items[0] : NULL, table);
    }
}

/* It starts processes, and depends on little but the driver that the loader picks. */
static const struct driver_choice *choice_of_run(struct examination *examination, bool is_too_old)
{
    const struct dependency *picked = examination->entries[TABLE_DRIVER];
    void **choice = map_place(&examination->analysis->choices_of_run[is_too_old],
                              picked && picked->file ? picked->file->path : "");
    if (*choice)
        return *choice;
    struct list loaded = {0};
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (library->found_by != FOUND_NOWHERE)
            list_add(&loaded, library);
    struct driver_choice made = choose_driver(&loaded, is_too_old);
    return *choice = memcpy(allocate(sizeof made), &made, sizeof made);
}

/* A driver that the files bring with them is their own code, which check does not run. */
static bool may_be_tried(const struct dependency *driver)
{
    if (!driver->file || driver->found_by == FOUND_NOWHERE)
        return true;
    if (driver->found_by != FOUND_BY_RPATH && driver->found_by != FOUND_BY_RUNPATH)
        return driver->found_by != FOUND_BY_PATH;
    const struct elf_file *owner = driver->run_path_owner->file;
    return *driver->path == '/' &&
           !(has_prefix(driver->path, driver->run_path_owner->origin) &&
             strstr(owner->runpath ? owner->runpath : owner->rpath, "ORIGIN"));
}

/* Whether `run` takes a driver of that release without --compat. It reads only what the program
 * links, which for a Python module is the interpreter. */
static bool is_taken_unasked(const struct examination *examination, int release)
{
    const struct dependency *program = examination->model->process.program;
    struct list loaded = program_libraries(program ? program->path : NULL);
    struct driver_choice choice = choose_driver(&loaded, false);
    consider_installed_drivers(&choice, &loaded);
    return choice.chosen && driver_release(choice.chosen) >= release;
}

struct cause *blame_old_driver(struct examination *examination, enum cause_kind kind,
                               const struct dependency *user, int needs, bool is_sure)
{
    struct provider driver = examination->plain[TABLE_DRIVER];
    driver = driver.release ? driver : examination->shimmed[TABLE_DRIVER];
    struct cause *cause = cause_for(examination, kind,
                                    format("%d %s", kind == CAUSE_DRIVER_MAJOR ? needs : 0,
                                           driver.file ? driver.file->path : ""),
                                    user, is_sure);
    cause->name = DRIVER_SONAME;
    cause->table = TABLE_DRIVER;
    cause->library = examination->entries[TABLE_DRIVER];
    cause->has = driver.release;
    cause->is_beyond_shim |= kind == CAUSE_DRIVER_MAJOR;
    if (needs <= cause->needs)
        return cause;
    cause->needs = needs;
    const struct driver *newer = driver.file && may_be_tried(cause->library)
                                     ? choice_of_run(examination, true)->chosen
                                     : NULL;
    bool suffices = newer && driver_release(newer) >= needs;
    cause->needs_compat = suffices && newer->is_compat;
    cause->needs_compat_option = cause->needs_compat && !is_taken_unasked(examination, needs);
    cause->better = suffices ? newer->path : NULL;
    return cause;
}

/* Gives the status of its start, and learns the GPUs unless the question supposes some. */
static int start_driver(struct analysis *analysis, const struct elf_file *driver)
{
    struct trial trial = try_driver(absolute_path(driver->path), TRIAL_INIT);
    for (int at = 0; !analysis->question.gpu_count && at < trial.device_count; at++) {
        size_t same = 0;
        while (same < analysis->gpu_count && analysis->gpus[same] != trial.architectures[at])
            same++;
        if (same == analysis->gpu_count && same < MAX_GPUS && trial.architectures[at])
            analysis->gpus[analysis->gpu_count++] = trial.architectures[at];
    }
    return trial.status;
}

struct cause *blame_failed_driver(struct examination *examination, const char *problem)
{
    const struct dependency *picked = examination->entries[TABLE_DRIVER];
    const char *path =
        picked->file ? picked->file->path : examination->shimmed[TABLE_DRIVER].file->path;
    struct cause *cause =
        cause_for(examination, CAUSE_DRIVER_FAILS, path, examination->askers[TABLE_DRIVER], true);
    const struct driver_choice *choice = choice_of_run(examination, false);
    bool has_other = choice->chosen &&
                     (choice->chosen != choice->first || !examination->plain[TABLE_DRIVER].file) &&
                     strcmp(choice->chosen->file->path, path) != 0;
    cause->name = DRIVER_SONAME;
    cause->table = TABLE_DRIVER;
    cause->library = picked;
    cause->detail = format("%s %s", path, problem);
    cause->better = has_other ? choice->chosen->path : NULL;
    cause->is_beyond_shim = !has_other;
    cause->lacks_shim |= examination->plain[TABLE_DRIVER].file != NULL;
    examination->absences[TABLE_DRIVER] = cause;
    if (has_other)
        examination->shimmed[TABLE_DRIVER] = provider_from(choice->chosen->file, TABLE_DRIVER);
    return cause;
}

/* Nothing needs it by name, so the loader does not complain: the runtime gives error 35. */
static void blame_path(struct examination *examination, enum table table, struct elf_file *copy)
{
    const struct dependency *asker = examination->askers[table];
    const char *name = table_soname(table);
    struct cause *cause =
        copy ? cause_for(examination, CAUSE_OFF_PATH, directory_of(copy->path), asker, true)
             : cause_for(examination, CAUSE_MISSING_LIBRARY, name, asker, true);
    cause->name = name;
    cause->table = table;
    cause->better = copy ? copy->path : NULL;
    cause->is_installed = copy && is_installed_library(copy->path);
    cause->is_beyond_shim |= copy != examination->shimmed[table].file;
    cause_add_name(cause, name);
    examination->absences[table] = cause;
}

/* A RUNPATH does not serve the dlopen of a runtime below its owner, though people expect that. */
static struct elf_file *driver_off_path(const struct examination *examination)
{
    struct elf_file *file = examination->shimmed[TABLE_DRIVER].file;
    if (!file)
        file = dependency_find(examination->askers[TABLE_DRIVER]->root, DRIVER_SONAME)->file;
    return is_real_library(file, TABLE_DRIVER) ? file : NULL;
}

static void examine_driver(struct examination *examination)
{
    struct analysis *analysis = examination->analysis;
    const struct dependency *picked = examination->entries[TABLE_DRIVER];
    struct elf_file *found = picked->found_by != FOUND_NOWHERE ? picked->file : NULL;
    struct elf_file *real = examination->plain[TABLE_DRIVER].file;
    if (found && !real && !is_stand_in(found)) {
        if (is_link_stub(found))
            add_note(analysis, "link-stub", found->path,
                     format("%s is the toolkit's link stub, not a driver", found->path))
                ->is_minor = true;
        blame_failed_driver(examination, why_not_a_driver(found));
        return;
    }
    if (!real && !examination->absences[TABLE_DRIVER] && driver_off_path(examination))
        blame_path(examination, TABLE_DRIVER, driver_off_path(examination));
    real = real ? real : examination->shimmed[TABLE_DRIVER].file;
    int status = real && may_be_tried(picked) ? start_driver(analysis, real) : 0;
    /* Under WSL a Linux driver finds no device, and may hide the one that does. */
    const struct driver *other =
        status == STATUS_NO_DEVICE ? choice_of_run(examination, false)->chosen : NULL;
    if (status == STATUS_NO_DEVICE && (!other || other->file == real))
        analysis->no_device = "the driver reports none";
    else if (status && status != TRIAL_NOT_RUN)
        blame_failed_driver(examination, trial_problem(status));
}

void examine_providers(struct examination *examination)
{
    examination->first_runtime = TABLE_NONE;
    find_links(examination);
    const struct dependency *shim = shim_in(examination->model);
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        if (!examination->is_used[table])
            continue;
        choose(examination, table);
        examination->is_linked[table] |=
            shim || process_library(&examination->model->process, SHIM_SONAME);
        struct cause *absence = examination->absences[table];
        if (absence && absence->kind == CAUSE_OFF_PATH && !examination->shimmed[table].file)
            absence->is_beyond_shim = true;
    }
    if (examination->is_used[TABLE_DRIVER] && !examination->analysis->question.supposes_driver)
        examine_driver(examination);
}

struct cause *absence_of(struct examination *examination, enum table table)
{
    if (!examination->absences[table])
        blame_path(examination, table, examination->shimmed[table].file);
    return examination->absences[table];
}

int driver_in_use(const struct examination *examination)
{
    int plain = examination->plain[TABLE_DRIVER].release;
    return plain ? plain : examination->shimmed[TABLE_DRIVER].release;
}
