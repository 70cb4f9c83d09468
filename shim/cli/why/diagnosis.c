#include "cli/why/diagnosis.h"

#include "cli/check/clashes.h"
#include "cli/check/contents.h"
#include "cli/check/copies.h"
#include "cli/check/examine.h"
#include "cli/machine/drivers.h"
#include "cli/machine/program.h"
#include "cli/support/paths.h"
#include "cli/why/story.h"

struct replay {
    struct examination examination;
    struct process *process;
    const struct trace *trace;
    struct map by_path;
    struct list failed_functions; /* their names */
    struct list *shown;           /* the causes that are seen to have happened */
};

static const struct dependency *library_at(struct replay *replay, const char *path)
{
    const struct dependency *library = map_get(&replay->by_path, path);
    return library ? library : replay->process->loaded.items[0];
}

/* A program that was started in another directory may be out of reach, and is then only a name. */
static void add_program(struct replay *replay)
{
    const char *name = program_name(replay->trace);
    const char *path = locate_command(name);
    struct elf_file *file = elf_file_at(path);
    struct dependency *program =
        NEW(struct dependency, .name = path, .path = path, .origin = directory_of(path),
            .file = file && !file->problem ? file : plain_file_at(name));
    program->root = program->program = replay->process->program = program;
    process_add(replay->process, program);
    struct list sites = has_prefix(file_name_of(path), "python")
                            ? paths_matching(directory_of(path), "../lib/python3*/site-packages")
                            : (struct list){0};
    FOR_EACH (const char, site, sites)
        python_add_site(site);
}

static void add_library(struct replay *replay, const struct load *load)
{
    struct elf_file *file = real_file_of(load);
    if (!file)
        return;
    const struct dependency *asker = library_at(replay, load->asker);
    struct dependency *library = dependency_at(asker, load->name, real_path_of(load));
    if (!library->file)
        return;
    library->found_by = load->found_by;
    process_add(replay->process, library);
    *map_place(&replay->by_path, load->path) = library;
    list_add(&replay->examination.libraries, library);
    if (file->table == TABLE_DRIVER) {
        replay->examination.entries[TABLE_DRIVER] = library;
        replay->examination.is_used[TABLE_DRIVER] = true;
    }
}

/* A healthy program asks for libraries that are absent, and goes on to load others of NVIDIA's. */
static bool went_on(const struct trace *trace, size_t failed)
{
    for (size_t at = failed + 1; at < trace->loads.count; at++) {
        const struct load *load = trace->loads.items[at];
        if (load->has_started && is_of_nvidia(load->name) && real_file_of(load))
            return true;
    }
    return false;
}

static void blame_lost_library(struct replay *replay, size_t index)
{
    const struct load *load = replay->trace->loads.items[index];
    struct elf_file *own = load->path && !real_file_of(load) ? elf_file_at(load->path) : NULL;
    bool stands_in = own && is_stand_in(own) && own->table != TABLE_NONE;
    const char *name = stands_in ? table_soname(own->table) : load->path ? NULL : load->name;
    const struct dependency *user = library_at(replay, load->asker);
    bool is_of_cuda = name && (is_of_nvidia(name) || (load->is_needed && uses_cuda(user->file)));
    if (!is_of_cuda || has_loaded_like(replay->trace, name) ||
        (!own && went_on(replay->trace, index)))
        return;
    /* ctypes and the like open libraries for others, and the program is the one to name. */
    if (!load->is_needed && !uses_cuda(user->file))
        user = replay->process->loaded.items[0];
    const struct dependency *copy =
        nearest_copy(&replay->examination.analysis->roots, user, file_name_of(name));
    /* A stand-in would have found that copy at the first call. */
    if (!own || !copy->file)
        list_add_once(replay->shown, blame_gap(&replay->examination, user, copy, true));
}

static void blame_event(struct replay *replay, const char *event)
{
    struct list fields = fields_of(event, "stub", 2);
    const struct dependency *user = replay->process->loaded.items[0];
    enum function function = fields.count ? function_find(fields.items[1]) : FUNCTION_COUNT;
    if (function != FUNCTION_COUNT) {
        enum table table = table_of_major((int)strtol(fields.items[0], NULL, 10));
        list_add(&replay->failed_functions, fields.items[1]);
        bool is_imported = false;
        FOR_EACH (const struct finding, finding, replay->examination.analysis->findings)
            is_imported |= strcmp(finding->name, fields.items[1]) == 0;
        if (!is_imported && table != TABLE_NONE && replay->examination.is_used[table])
            examine_call(&replay->examination, user,
                         NEW(struct import, function_name(function), function, table));
    }
    bool lacks_code = (fields = fields_of(event, "no-code", 3)).count;
    if (!lacks_code && !(fields = fields_of(event, "unrepaired", 3)).count)
        return;
    const char *owner = fields.items[2];
    if (*owner && !(user = map_get(&replay->by_path, owner)))
        user = NEW(struct dependency, .name = owner, .path = owner, .origin = directory_of(owner),
                   .root = replay->process->program, .file = plain_file_at(owner));
    int number = (int)strtol(fields.items[0], NULL, 10);
    const struct analysis *analysis = replay->examination.analysis;
    struct kernel_verdict verdict = {.fit = lacks_code ? FIT_NO_CODE
                                            : number   ? FIT_NEWER_PTX
                                                       : FIT_COMPRESSION,
                                     .ptx_version = lacks_code ? 0 : number,
                                     .driver_needed =
                                         lacks_code || !number ? 0 : driver_of_ptx_version(number)};
    struct cause *cause = blame_kernels(&replay->examination, user,
                                        lacks_code ? number : analysis->gpus[0], &verdict, true);
    *(lacks_code ? &cause->targets : &cause->detail) = fields.items[1];
    cause->is_beyond_shim = true;
    cause->needs_jitlink = !lacks_code && number && has_prefix(fields.items[1], "it needs ") &&
                           !strstr(fields.items[1], "nvJitLink says");
    list_add_once(replay->shown, cause);
}

static bool has_shown(const struct replay *replay, const struct cause *cause)
{
    if (cause->kind == CAUSE_DRIVER_FAILS || cause->kind == CAUSE_DRIVER_MAJOR)
        return has_loaded_like(replay->trace, DRIVER_SONAME);
    FOR_EACH (const char, name, replay->failed_functions)
        if (map_get(&cause->has_name, name))
            return true;
    return false;
}

static void replay_trace(struct analysis *analysis, const struct trace *trace, const char *command,
                         struct list *shown)
{
    struct scene *scene = NEW(struct scene, .roots = &analysis->roots, .command = command);
    struct replay replay = {
        {.analysis = analysis, .scene = scene}, &scene->process, trace, .shown = shown};
    add_program(&replay);
    list_add(&replay.examination.libraries, scene->process.program);
    for (size_t at = 1; at < trace->loads.count; at++)
        add_library(&replay, trace->loads.items[at]);
    for (size_t at = 0; at < trace->loads.count; at++) {
        const struct load *load = trace->loads.items[at];
        blame_lost_library(&replay, at);
        if (load->lacks && !went_on(trace, at))
            list_add(&replay.failed_functions, load->lacks);
    }
    examine_providers(&replay.examination);
    FOR_EACH (const struct dependency, user, replay.examination.libraries) {
        examine_functions(&replay.examination, user);
        examine_symbols(&replay.examination, user);
    }
    FOR_EACH (const char, event, trace->events)
        blame_event(&replay, event);
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (has_shown(&replay, cause))
            list_add_once(shown, cause);
}

void diagnose(struct analysis *analysis, const struct traces *traces, const char *command)
{
    struct list shown = {0};
    FOR_EACH (const struct trace, trace, traces->all)
        replay_trace(analysis, trace, command, &shown);
    analysis->causes = shown;
    find_better_copies(analysis, shown);
    /* It has just run under the shim, so only other options of run are worth advising. */
    FOR_EACH (struct cause, cause, shown) {
        cause->lacks_shim = cause->kind == CAUSE_OFF_PATH;
        cause->is_in_several_scenes = false;
        cause->scene = ((struct cause *)shown.items[0])->scene;
    }
}
