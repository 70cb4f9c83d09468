#include "cli/why/replay.h"

#include "cli/machine/drivers.h"
#include "cli/machine/program.h"
#include "cli/model/copies.h"
#include "cli/support/environment.h"
#include "cli/support/paths.h"
#include "image/family.h"

const struct dependency *replay_library(const struct replay *replay, const char *path)
{
    const struct elf_file *file = *path ? elf_file_at(path) : NULL;
    FOR_EACH (const struct dependency, library, replay->loaded)
        if (library->file == file)
            return library;
    return replay->loaded.items[0];
}

/* A copy that lies off the path is taken too, so that what it needs is known. */
static const char *supply_copy(struct process *process, const struct dependency *found)
{
    const struct process_model *model = (struct process_model *)process;
    return found->file ? NULL : nearest_copy(model->roots, found->needed_by, found->name)->path;
}

/* A program that is gone, or on another machine, is only a name. */
static void add_program(struct replay *replay, const char *path)
{
    struct elf_file *file = elf_file_at(path);
    bool is_there = file && !file->problem;
    struct process alone = {0};
    struct dependency *program = (struct dependency *)process_load(
        &alone, path, is_there ? file : plain_file_at(replay->history->program));
    program->program = replay->model.process.program = program;
    process_add(&replay->model.process, program);
    list_add(&replay->loaded, program);
    struct list sites = has_prefix(file_name_of(path), "python")
                            ? paths_matching(directory_of(path), "../lib/python3*/site-packages")
                            : (struct list){0};
    FOR_EACH (const char, site, sites)
        python_add_site(site);
}

static void add_loaded(struct replay *replay, const struct event_record *record,
                       const struct dependency *opener)
{
    struct elf_file *file = real_loaded_file(replay->history, record);
    if (!file || !*record->name)
        return;
    const char *name = file->soname ? file->soname : file_name_of(record->name);
    const struct dependency *asker = NULL;
    FOR_EACH (const struct dependency, earlier, replay->loaded)
        asker = !asker && list_has_text(&earlier->file->needed, name) ? earlier : asker;
    struct dependency *library = dependency_find(asker ? asker : opener, name);
    bool is_what_search_gives = library->file == file || is_front(library->file);
    struct list preloads = path_entries("LD_PRELOAD");
    enum found_by found_by = list_has_text(&preloads, record->name) ? FOUND_BY_PRELOAD
                             : is_what_search_gives                 ? library->found_by
                                                                    : FOUND_BY_PATH;
    const struct dependency *run_path_owner = library->run_path_owner;
    library = dependency_at(library->needed_by, name, loaded_path(replay->history, record));
    library->found_by = found_by;
    library->run_path_owner = run_path_owner;
    if (!library->file || map_get(&replay->model.process.by_file, file->path))
        return;
    process_add(&replay->model.process, library);
    list_add(&replay->loaded, library);
}

static struct list unavailable_among(struct list files)
{
    struct list unavailable = {0};
    FOR_EACH (const struct dependency, library, files)
        if (!library->file || library->file->problem ||
            (library->needed_by && library->found_by == FOUND_NOWHERE))
            list_add(&unavailable, library);
    return unavailable;
}

static void add_failed_load(struct replay *replay, size_t position, struct list files)
{
    const struct event_record *record = replay->history->records.items[position];
    if (files.count)
        list_add(&replay->failed_loads,
                 NEW(struct failed_load, position, record->name, files, unavailable_among(files)));
}

static struct process copy_of(const struct process *process)
{
    struct process copy = {.program = process->program};
    FOR_EACH (struct dependency, library, process->loaded)
        process_add(&copy, library);
    return copy;
}

/* Gives the files that the load brings. */
static struct list load_into(struct process *process, const struct dependency *root)
{
    struct list files = {0};
    size_t first = process->loaded.count;
    process_load(process, root->path, root->file);
    for (size_t at = first; at < process->loaded.count; at++)
        list_add(&files, process->loaded.items[at]);
    return files;
}

/* A library that the process has, even if only from a later try, brings no file. */
static void repeat_dlopen(struct replay *replay, size_t position)
{
    const struct event_record *record = replay->history->records.items[position];
    struct process *process = &replay->model.process;
    const struct dependency *caller = replay_library(replay, record->file);
    const struct dependency *known = process_library(process, record->name);
    /* Where there is a driver, `run` makes its name for linking lead to it. */
    if ((known && list_has(&replay->loaded, known)) ||
        (strcmp(record->name, DRIVER_LINK_NAME) == 0 && machine_drivers()->count))
        return;
    /* The caller may be a library that has nothing else to do with CUDA, and has a run path. */
    if (*record->file && caller == process->program)
        caller = dependency_at(caller, record->file, record->file);
    struct dependency *found =
        dependency_find(caller->file ? caller : process->program, record->name);
    struct list files = {0};
    if (found->file && !found->file->problem) {
        /* The loader takes back all that a failed dlopen has brought. */
        struct process after = copy_of(process);
        files = load_into(&after, found);
        if (!unavailable_among(files).count)
            *process = after;
    } else if (is_nvidia_name(record->name)) {
        list_add(&files, found);
    }
    add_failed_load(replay, position, files);
}

static void repeat_exec(struct replay *replay, size_t position)
{
    struct process *process = &replay->model.process;
    *process = (struct process){0};
    struct list files = load_into(process, replay->loaded.items[0]);
    process->program = replay->loaded.items[0] = files.items[0];
    add_failed_load(replay, position, files);
}

struct replay *replay_of(const struct history *history, const struct roots *roots)
{
    struct replay *replay = NEW(struct replay, .model.roots = roots, .history = history);
    add_program(replay, program_of(history->program));
    const struct dependency *opener = replay->loaded.items[0];
    FOR_EACH (const struct event_record, record, history->records) {
        if (record->event == EVENT_DLOPEN)
            opener = replay_library(replay, record->file);
        add_loaded(replay, record, opener);
    }
    for (size_t at = 0; at < history->records.count; at++) {
        const struct event_record *record = history->records.items[at];
        if (record->event == EVENT_DLOPEN)
            repeat_dlopen(replay, at);
        else if (record->event == EVENT_EXEC)
            repeat_exec(replay, at);
    }
    return replay;
}

bool is_absent_itself(const struct failed_load *load)
{
    return load->unavailable.count && load->unavailable.items[0] == load->files.items[0];
}

struct list all_lacking(const struct replay *replay, const struct failed_load *load)
{
    if (!load->unavailable.count || is_absent_itself(load))
        return load->unavailable;
    const struct dependency *root = load->files.items[0];
    struct process_model model = {.roots = replay->model.roots};
    if (root != replay->model.process.program)
        model.process = copy_of(&replay->model.process);
    model.process.supply = supply_copy;
    return unavailable_among(load_into(&model.process, root));
}
