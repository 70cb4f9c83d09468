#include "cli/check/analysis.h"

#include "cli/installed.h"
#include "cli/static_runtime.h"
#include "image/identify.h"

#include <stdlib.h>
#include <string.h>

struct machine {
    struct installation installation;
    struct provider providers[TABLE_COUNT];
};

/* One root with its libraries. The shim looks in more places than the loader does. */
struct root_process {
    struct list loaded;
    struct machine plain, shimmed;
    bool is_linked[TABLE_COUNT];
    enum table first_runtime; /* unversioned imports go to it */
};

static bool has_library(const struct installation *self, enum table table)
{
    return ((const struct machine *)self)->providers[table].release;
}

static bool has_function(const struct installation *self, enum table table, enum function function)
{
    const struct provider *provider = &((const struct machine *)self)->providers[table];
    return provider->file ? elf_file_exports(provider->file, function_name(function))
                          : function_since(table, function) <= provider->release;
}

static bool add_once(struct list *list, const void *item)
{
    for (size_t at = 0; at < list->count; at++)
        if (list->items[at] == item)
            return false;
    list_add(list, item);
    return true;
}

static bool is_supposed(const struct analysis *analysis, enum table table)
{
    return table == TABLE_DRIVER ? analysis->supposes_driver : analysis->supposes_runtimes;
}

static bool names_a_runtime(const char *name)
{
    return strncmp(name, "libcudart", strlen("libcudart")) == 0;
}

/* By name, which is all that a missing library has. A wheel's is like libcudart-1a2b.so.12.6.77. */
static enum table table_of_library(const char *name)
{
    const char *suffix = strstr(name, ".so.");
    if (strcmp(name, "libcuda.so.1") == 0 || strcmp(name, "libcuda.so") == 0)
        return TABLE_DRIVER;
    long major = suffix && names_a_runtime(name) ? strtol(suffix + strlen(".so."), NULL, 10) : 0;
    return major > 0 && major < 100 ? table_of_major((int)major) : TABLE_NONE;
}

static enum table table_of_loaded(const struct dependency *loaded)
{
    bool is_known = loaded->file && loaded->file->table != TABLE_NONE;
    return is_known ? loaded->file->table : table_of_library(loaded->name);
}

static bool needs_library(const struct elf_file *file, enum table table)
{
    for (size_t at = 0; at < file->needed.count; at++)
        if (table_of_library(file->needed.items[at]) == table ||
            !strcmp(file->needed.items[at], SHIM_SONAME))
            return true;
    return false;
}

static struct provider provider_from(struct elf_file *file, enum table table)
{
    return is_real_library(file, table) ? (struct provider){file, real_library_release(file, table)}
                                        : (struct provider){0};
}

static bool note_runtime(const char *path, void *analysis)
{
    struct elf_file *file = elf_file_at(path);
    if (file)
        add_once(&((struct analysis *)analysis)->runtimes_seen, file);
    return false;
}

/* A driver that nothing links is opened by the runtime, and a runtime by the shim that is linked.
 */
static struct elf_file *find_library(const struct root_process *process, enum table table,
                                     const struct dependency **asker)
{
    *asker = process->loaded.items[0];
    for (size_t at = 1; at < process->loaded.count; at++) {
        const struct dependency *loaded = process->loaded.items[at];
        if (table_of_loaded(loaded) == table) {
            *asker = loaded->needed_by;
            return loaded->file;
        }
        if (strcmp(loaded->name, SHIM_SONAME) == 0)
            *asker = loaded->needed_by;
    }
    return dependency_find(*asker, table_soname(table))->file;
}

static void choose_providers(struct analysis *analysis, struct root_process *process,
                             enum table table)
{
    struct provider *plain = &process->plain.providers[table],
                    *shimmed = &process->shimmed.providers[table];
    if (is_supposed(analysis, table)) {
        *plain = *shimmed = (struct provider){NULL, analysis->supposed[table]};
        return;
    }
    const struct dependency *asker;
    struct elf_file *file = find_library(process, table, &asker);
    *plain = *shimmed = provider_from(file, table);
    if (file && elf_file_object(file) && object_mismatch(file->object, table) == link_stub)
        add_once(&analysis->notes[NOTE_LINK_STUB], file->path);
    if (!plain->file || config_paths(table)) {
        const struct list *installed = installed_libraries_of(table);
        *shimmed = provider_from(installed->count ? installed->items[0] : NULL, table);
    }
    if (table != TABLE_DRIVER && process->is_linked[table])
        dependency_each_candidate(asker, table_soname(table), note_runtime, analysis);
}

static void note_provider(struct analysis *analysis, enum table table, struct provider provider)
{
    struct list *known = &analysis->providers[table];
    for (size_t at = 0; at < known->count; at++)
        if (((struct provider *)known->items[at])->file == provider.file)
            return;
    list_add(known, memcpy(allocate(sizeof provider), &provider, sizeof provider));
}

static bool is_defined_elsewhere(const struct root_process *process, const char *name)
{
    for (size_t at = 0; at < process->loaded.count; at++) {
        const struct dependency *loaded = process->loaded.items[at];
        if (loaded->file && table_of_loaded(loaded) == TABLE_NONE &&
            elf_file_exports(loaded->file, name) && !object_is_shim(loaded->file->object))
            return true;
    }
    return false;
}

static enum outcome outcome_of(const struct root_process *process, const struct import *import,
                               const struct finding *finding)
{
    const struct provider *own = &process->plain.providers[finding->table];
    int driver = process->plain.providers[TABLE_DRIVER].release;
    bool is_exported = own->file ? elf_file_exports(own->file, import->name)
                                 : finding->since && finding->since <= own->release;
    if (!is_exported || !process->is_linked[finding->table])
        return OUTCOME_MISSING;
    /* A driver has what it exports, whatever date the list gives it. */
    bool is_too_old = finding->table != TABLE_DRIVER && driver && driver < finding->driver_since;
    return is_too_old ? OUTCOME_DRIVER_TOO_OLD : OUTCOME_PRESENT;
}

static struct finding judge(const struct root_process *process, const struct import *import)
{
    enum table table = import->table == TABLE_UNVERSIONED ? process->first_runtime : import->table;
    struct finding finding = {import->name, table, .route = CUDASHIM_ROUTE_UNKNOWN};
    enum function function = import->function;
    /* On a driver of an earlier major, a runtime fails every call with error 35. */
    finding.driver_since = table_major(table) * 1000;
    if (function != FUNCTION_COUNT) {
        finding.since = function_since(table, function);
        int twin = function_facts[function].needs == function
                       ? 0
                       : function_since(TABLE_DRIVER, function_facts[function].needs);
        if (table == TABLE_DRIVER)
            finding.driver_since = finding.since;
        if (twin > finding.driver_since)
            finding.driver_since = twin;
        struct machine machine = process->shimmed;
        finding.route = route_decide(&machine.installation, table, function);
        machine.installation.fallback = FALLBACK_EMULATE;
        finding.needs_emulation =
            finding.route != CUDASHIM_ROUTE_EMULATED &&
            route_decide(&machine.installation, table, function) == CUDASHIM_ROUTE_EMULATED;
    }
    finding.outcome = outcome_of(process, import, &finding);
    return finding;
}

static int compare_findings(const void *one, const void *other)
{
    const struct finding *first = one, *second = other;
    int order = strcmp(first->name, second->name);
    order = order ? order : (int)first->table - (int)second->table;
    order = order ? order : (int)first->outcome - (int)second->outcome;
    return order ? order : (int)first->route - (int)second->route;
}

static void raise_floor(int *floor, int release)
{
    *floor = release > *floor ? release : *floor;
}

static void record(struct analysis *analysis, const struct root_process *process,
                   const struct finding *found, const struct elf_file *file)
{
    struct finding *finding =
        intern(&analysis->finding_tree, found, sizeof *found, compare_findings);
    struct list *files = &finding->files;
    if (!files->count)
        list_add(&analysis->findings, finding);
    if (!files->count || files->items[files->count - 1] != file->path)
        list_add(files, file->path);
    if (found->table == TABLE_NONE)
        return;
    raise_floor(&analysis->floors[found->table], found->since);
    raise_floor(&analysis->floors[TABLE_DRIVER], found->driver_since);
    note_provider(analysis, found->table, process->plain.providers[found->table]);
    note_provider(analysis, TABLE_DRIVER, process->plain.providers[TABLE_DRIVER]);
}

static void examine_imports(struct analysis *analysis, const struct root_process *process,
                            struct elf_file *file, bool is_first_time)
{
    bool is_unlinked[2] = {false};
    for (size_t at = 0; at < file->imports.count; at++) {
        const struct import *import = file->imports.items[at];
        struct finding finding = judge(process, import);
        bool is_linked = needs_library(file, finding.table);
        /* Other libraries have names like the driver's, and some define CUDA's own. */
        bool may_be_another_librarys =
            import->table == TABLE_DRIVER || import->table == TABLE_UNVERSIONED;
        if (may_be_another_librarys && finding.outcome == OUTCOME_MISSING &&
            (is_defined_elsewhere(process, import->name) ||
             (import->function == FUNCTION_COUNT &&
              (!is_linked || !process->plain.providers[TABLE_DRIVER].file))))
            continue;
        is_unlinked[finding.table != TABLE_DRIVER] |= !is_linked;
        record(analysis, process, &finding, file);
    }
    for (int runtime = 0; runtime < 2; runtime++)
        if (is_unlinked[runtime] && is_first_time)
            list_add(&analysis->notes[NOTE_UNLINKED_DRIVER + runtime], file->path);
}

/* A library that many roots share is examined once for each set of CUDA libraries that it meets. */
static void examine(struct analysis *analysis, const struct root_process *process,
                    struct elf_file *file)
{
    struct {
        const struct elf_file *providers[LIBRARY_COUNT];
        size_t linked;
    } signature = {0};
    for (size_t at = 0; at < file->imports.count; at++) {
        enum table table = ((struct import *)file->imports.items[at])->table;
        table = table == TABLE_UNVERSIONED ? process->first_runtime : table;
        signature.linked |= (size_t)process->is_linked[table] << table;
        if (table != TABLE_NONE)
            signature.providers[table] = process->plain.providers[table].file;
        signature.providers[TABLE_DRIVER] = process->plain.providers[TABLE_DRIVER].file;
    }
    struct list *earlier = &file->examined_with;
    for (size_t at = 0; at < earlier->count; at++)
        if (memcmp(earlier->items[at], &signature, sizeof signature) == 0)
            return;
    list_add(earlier, memcpy(allocate(sizeof signature), &signature, sizeof signature));

    bool is_first_time = earlier->count == 1;
    analysis->files_read += is_first_time && !file->problem;
    if (file->problem) {
        if (is_first_time)
            analysis_add_unreadable(analysis, file->path, file->problem);
        return;
    }
    if (is_first_time && has_static_runtime(file))
        list_add(&analysis->notes[NOTE_STATIC_RUNTIME], file->path);
    for (size_t at = 0; is_first_time && at < file->needed.count; at++)
        if (names_a_runtime(file->needed.items[at]) &&
            table_of_library(file->needed.items[at]) == TABLE_NONE)
            list_add(&analysis->notes[NOTE_OTHER_MAJOR], file->path);
    if (file->soname && table_of_library(file->soname) != TABLE_NONE)
        add_once(&analysis->runtimes_seen, file);
    examine_imports(analysis, process, file, is_first_time);
}

static int compare_missing(const void *one, const void *other)
{
    return strcmp(((const struct missing_library *)one)->name,
                  ((const struct missing_library *)other)->name);
}

static void note_if_missing(struct analysis *analysis, const struct dependency *loaded)
{
    struct missing_library key = {loaded->name, NULL, table_of_loaded(loaded)};
    bool is_supposition = key.table != TABLE_NONE && is_supposed(analysis, key.table);
    if (is_supposition ? analysis->supposed[key.table] != 0 : loaded->file != NULL)
        return;
    struct missing_library *missing =
        intern(&analysis->missing_tree, &key, sizeof key, compare_missing);
    if (!missing->needed_by) {
        missing->needed_by = loaded->needed_by->path;
        list_add(&analysis->missing, missing);
    }
}

void analysis_add(struct analysis *analysis, const char *path, struct elf_file *file)
{
    struct installation installation = {has_library, has_function, config_fallback(),
                                        config_max_version()};
    struct root_process process = {dependencies_of(path, file),
                                   {.installation = installation},
                                   {.installation = installation},
                                   .first_runtime = TABLE_NONE};
    bool is_used[TABLE_COUNT] = {false}, links_shim = false;
    for (size_t at = 0; at < process.loaded.count; at++) {
        const struct dependency *loaded = process.loaded.items[at];
        enum table table = at ? table_of_loaded(loaded) : TABLE_NONE;
        links_shim |= at && strcmp(loaded->name, SHIM_SONAME) == 0;
        process.is_linked[table] = is_used[table] = table != TABLE_NONE;
        if (process.first_runtime == TABLE_NONE && table != TABLE_DRIVER)
            process.first_runtime = table;
        if (at)
            note_if_missing(analysis, loaded);
        for (size_t next = 0; loaded->file && next < loaded->file->imports.count; next++)
            is_used[TABLE_DRIVER] =
                is_used[((struct import *)loaded->file->imports.items[next])->table] = true;
    }
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        process.is_linked[table] |= links_shim;
        if (is_used[table])
            choose_providers(analysis, &process, table);
    }
    for (size_t at = 0; at < process.loaded.count; at++)
        if (((struct dependency *)process.loaded.items[at])->file &&
            ((struct dependency *)process.loaded.items[at])->found_by != FOUND_BY_PRELOAD)
            examine(analysis, &process, ((struct dependency *)process.loaded.items[at])->file);
}

void analysis_add_unreadable(struct analysis *analysis, const char *path, const char *problem)
{
    struct unreadable *unreadable = allocate(sizeof *unreadable);
    *unreadable = (struct unreadable){format("%s", path), problem};
    list_add(&analysis->unreadable, unreadable);
}

bool analysis_is_all_there(const struct analysis *analysis)
{
    for (size_t at = 0; at < analysis->findings.count; at++)
        if (((struct finding *)analysis->findings.items[at])->outcome != OUTCOME_PRESENT)
            return false;
    return !analysis->missing.count;
}
