/* Sorts the files into the processes that they would be part of, and examines each. */
#include "cli/check/analyse.h"

#include "cli/check/notes.h"
#include "cli/check/variants.h"
#include "cli/model/contents.h"
#include "cli/support/names.h"

/* A preload is part of the machine, not of what is checked. */
static void count_files(struct analysis *analysis, const struct process_model *model)
{
    FOR_EACH (const struct dependency, library, model->process.loaded) {
        struct elf_file *file = library->file;
        bool is_machines = library->found_by == FOUND_BY_PRELOAD ||
                           (library->needed_by && library->needed_by->found_by == FOUND_BY_PRELOAD);
        if (!file || is_machines || !map_add(&analysis->files_read, file->path))
            continue;
        if (file->problem)
            roots_add_unreadable(&analysis->roots, file->path, file->problem);
        else
            list_add(&analysis->files, file);
    }
}

static struct process_model *examine(struct analysis *analysis, struct process_inputs inputs)
{
    struct process_model *model = model_of(&analysis->roots, inputs);
    struct examination examination = {.analysis = analysis, .model = model};
    count_files(analysis, model);
    examine_gaps(&examination);
    examine_providers(&examination);
    examine_gpus(&examination);
    FOR_EACH (const struct dependency, user, examination.libraries) {
        examine_functions(&examination, user);
        examine_symbols(&examination, user);
        examine_kernels(&examination, user);
        examine_compiling(&examination, user);
        examine_file_for_notes(&examination, user);
    }
    examine_hazards(&examination);
    return model;
}

static bool was_reached(const struct analysis *analysis, const struct root *root)
{
    return map_get(&analysis->files_read, root->file->path);
}

/* Returns the program if there is just one: the libraries are then taken for its plugins. */
static const struct root *examine_programs(struct analysis *analysis, const struct list *roots)
{
    const struct root *host = NULL;
    size_t count = 0;
    FOR_EACH (const struct root, root, *roots) {
        if (!root->file->is_program || was_reached(analysis, root))
            continue;
        const struct process_model *model =
            examine(analysis, (struct process_inputs){.program = root});
        FOR_EACH (const struct dependency, library, model->process.loaded)
            if (library->file && library->found_by < FOUND_IN_CACHE && library->needed_by)
                *map_place(&analysis->program_with, library->file->path) = (void *)root->path;
        host = count++ ? NULL : root;
    }
    return host && host->file->interpreter ? host : NULL;
}

/* The modules of -m are imported in their order, into one interpreter. */
static void examine_modules(struct analysis *analysis, const struct list *roots)
{
    struct process_inputs inputs = {0};
    FOR_EACH (const struct argument, argument, analysis->roots.arguments) {
        if (!argument->module)
            continue;
        struct part *part = allocate(sizeof *part);
        const struct package *package = package_of(argument->path);
        *part = (struct part){argument->module, package ? package->site : NULL, {0}, true};
        FOR_EACH (const struct root, root, *roots)
            if (root->argument == argument && !root->file->is_program)
                list_add(&part->roots, root);
        list_add(&inputs.parts, part);
    }
    /* A library that is named beside the modules is loaded after them, as an extension is. */
    FOR_EACH (const struct root, root, *roots)
        if (inputs.parts.count && root->is_named && !root->file->is_program)
            list_add(&inputs.parts, inputs_with_library(NULL, root).parts.items[0]);
    if (inputs.parts.count)
        examine(analysis, inputs);
}

/* The libraries of NVIDIA's wheels, and those that auditwheel has copied, are there for others to
 * load, and may rely on their run paths. */
static bool is_for_others(const struct root *root)
{
    return strcmp(root->package->name, "nvidia") == 0 || contents_of(root->file)->is_nvidias ||
           has_suffix(directory_of(root->path), ".libs");
}

static void examine_package(struct analysis *analysis, struct list roots, const struct root *host)
{
    const struct root *first = roots.items[0];
    struct part *part = NEW(struct part, first->package->name, first->package->site, {0}, false);
    FOR_EACH (const struct root, root, roots)
        if (!(is_for_others(root) || root->is_named) || !was_reached(analysis, root))
            list_add(&part->roots, root);
    struct process_inputs inputs = {.program = host && host->is_named ? host : NULL};
    list_add(&inputs.parts, part);
    if (part->roots.count)
        examine(analysis, inputs);
}

/* Packages of such libraries come last, so that these are met through those that use them. */
static void examine_packages(struct analysis *analysis, const struct list *roots,
                             const struct root *host)
{
    struct map by_package = {0};
    struct list packages = {0};
    FOR_EACH (const struct root, root, *roots) {
        if (!root->package || root->argument->module)
            continue;
        struct list *own =
            map_list(&by_package, format("%s/%s", root->package->site->path, root->package->name));
        if (!own->count)
            list_add(&packages, own);
        list_add(own, root);
    }
    for (int is_last_turn = 0; is_last_turn < 2; is_last_turn++)
        FOR_EACH (const struct list, own, packages) {
            bool comes_last = true;
            FOR_EACH (const struct root, root, *own)
                comes_last = comes_last && is_for_others(root);
            if (comes_last == is_last_turn)
                examine_package(analysis, *own, host);
        }
}

/* The files of kernels of one argument are judged together, since each may be for other GPUs. */
static struct list images_with(const struct list *roots, const struct root *image)
{
    struct list images = {0};
    FOR_EACH (const struct root, root, *roots)
        if (root->file->is_plain && !root->package && root->argument == image->argument)
            list_add(&images, root);
    return images;
}

/* A library that another file loads is judged as that one loads it, and is not a root again. So
 * those that nothing needs go first, and a chain of libraries takes linear time. */
static void examine_libraries(struct analysis *analysis, const struct list *roots,
                              const struct root *host)
{
    struct map needed = {0};
    bool has_programs = false;
    FOR_EACH (const struct root, root, *roots) {
        has_programs |= root->file->is_program;
        FOR_EACH (const char, name, root->file->needed)
            map_add(&needed, file_name_of(name));
    }
    for (int takes_needed = 0; takes_needed < 2; takes_needed++)
        FOR_EACH (const struct root, root, *roots) {
            bool is_needed = map_get(&needed, file_name_of(root->path)) ||
                             (root->file->soname && map_get(&needed, root->file->soname));
            bool suits_host = host && host->file->machine == root->file->machine;
            if (root->package || root->argument->module || is_needed != takes_needed ||
                was_reached(analysis, root))
                continue;
            struct process_inputs inputs = inputs_with_library(suits_host ? host : NULL, root);
            /* A program may never open a plugin that lies beside it, or one of several builds. */
            inputs.may_not_happen = !root->is_named && !root->file->is_plain &&
                                    (has_programs || root->is_one_of_several);
            if (root->file->is_plain)
                ((struct part *)inputs.parts.items[0])->roots = images_with(roots, root);
            examine(analysis, inputs);
        }
}

/* A doubt that repeats a cause says nothing, nor does one about an absent driver, which the verdict
 * names. Where the shim in the files cures a fault, it does not matter whether they are loaded. */
static void sort_out_doubts(struct analysis *analysis)
{
    struct list doubts = {0};
    FOR_EACH (const struct cause, doubt, analysis->doubts)
        if (!map_get(&analysis->causes_by_key[doubt->kind], doubt->key) &&
            !(doubt->kind == CAUSE_MISSING_LIBRARY && doubt->table == TABLE_DRIVER))
            list_add(cause_is_cured(doubt) ? &analysis->causes : &doubts, doubt);
    analysis->doubts = doubts;
}

void analyse(struct analysis *analysis)
{
    analysis->gpu_count = analysis->question.gpu_count;
    memcpy(analysis->gpus, analysis->question.gpus, sizeof analysis->gpus);
    struct list roots = roots_that_fit(analysis);
    const struct root *host = examine_programs(analysis, &roots);
    examine_modules(analysis, &roots);
    examine_packages(analysis, &roots, host);
    examine_libraries(analysis, &roots, host);
    sort_out_doubts(analysis);
    note_absent_names(analysis);
    find_better_copies(analysis, analysis->causes);
    find_better_copies(analysis, analysis->doubts);
}
