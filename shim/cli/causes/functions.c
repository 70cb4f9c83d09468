/* What becomes of each function that a file imports from the driver or a runtime. */
#include "cli/causes/examine.h"
#include "cli/machine/installed.h"
#include "cli/machine/static_runtime.h"
#include "cli/model/contents.h"
#include "cli/model/copies.h"
#include "dispatch/route.h"
#include "image/identify.h"

#include <stdio.h>
#include <string.h>

struct machine {
    struct installation installation;
    const struct provider *providers;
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

/* One file's view of a table. A wheel's renamed runtime serves only the files that name it. */
struct table_view {
    struct provider provider;
    const struct dependency *library;
    bool is_needed; /* by the file itself */
};

static struct table_view view_of(const struct examination *examination,
                                 const struct dependency *user, enum table table)
{
    struct table_view view = {examination->plain[table], examination->entries[table], false};
    FOR_EACH (const char, name, user->file->needed) {
        const struct dependency *library = process_library(&examination->model->process, name);
        struct elf_file *file = library ? library->file : NULL;
        view.is_needed |= table_named(name) == table || strcmp(name, SHIM_SONAME) == 0 ||
                          (file && (file->is_shim || file->table == table));
        bool is_another = table != TABLE_NONE && file && file->table == table && view.library &&
                          file != view.library->file;
        if (is_another && view.library->found_by != FOUND_BY_PRELOAD &&
            !list_has(&examination->off_path, library) && is_real_library(file, table)) {
            view.provider = (struct provider){file, real_library_release(file, table)};
            view.library = library;
        }
    }
    view.is_needed &= table != TABLE_NONE;
    return view;
}

static bool is_defined_elsewhere(const struct examination *examination, const char *name)
{
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (library->file->table == TABLE_NONE && !library->file->is_shim &&
            elf_file_exports(library->file, name))
            return true;
    return false;
}

/* A preload, and what the program itself loads, serve every file. */
static bool is_exported_globally(const struct examination *examination, enum table table,
                                 const char *name)
{
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (library->file->table == table && examination->plain[table].file &&
            (library->found_by == FOUND_BY_PRELOAD || library->root == library->program) &&
            is_real_library(library->file, table) && elf_file_exports(library->file, name))
            return true;
    return false;
}

static enum outcome outcome_of(const struct examination *examination, struct provider provider,
                               const struct finding *finding)
{
    int driver = examination->plain[TABLE_DRIVER].release;
    bool is_exported = provider.file
                           ? elf_file_exports(provider.file, finding->name) ||
                                 is_exported_globally(examination, finding->table, finding->name)
                           : finding->since && finding->since <= provider.release;
    if (!is_exported || !examination->is_linked[finding->table])
        return OUTCOME_MISSING;
    /* A driver has what it exports, whatever date the list gives it. */
    bool is_too_old = finding->table != TABLE_DRIVER && driver && driver < finding->driver_since;
    return is_too_old ? OUTCOME_DRIVER_TOO_OLD : OUTCOME_PRESENT;
}

static struct finding judge(const struct examination *examination, const struct import *import,
                            enum table table, struct provider provider)
{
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
        struct machine machine = {
            {has_library, has_function, config_fallback(), config_max_version()},
            examination->shimmed};
        finding.route = route_decide(&machine.installation, table, function);
        machine.installation.fallback = FALLBACK_EMULATE;
        finding.needs_emulation =
            finding.route != CUDASHIM_ROUTE_EMULATED &&
            route_decide(&machine.installation, table, function) == CUDASHIM_ROUTE_EMULATED;
    }
    finding.outcome = outcome_of(examination, provider, &finding);
    return finding;
}

static struct finding *record(struct analysis *analysis, const struct finding *found,
                              const struct elf_file *file)
{
    char key[MAX_NAME + 64];
    snprintf(key, sizeof key, "%d %d %d %s", found->table, found->outcome, found->route,
             found->name);
    struct finding *finding = map_get(&analysis->findings_by_key, key);
    if (!finding) {
        finding = memcpy(allocate(sizeof *found), found, sizeof *found);
        *map_place(&analysis->findings_by_key, format("%s", key)) = finding;
        list_add(&analysis->findings, finding);
    }
    struct list *files = &finding->files;
    if (!files->count || files->items[files->count - 1] != file->path)
        list_add(files, file->path);
    return finding;
}

static void add_finding(struct cause *cause, struct finding *finding, bool is_named)
{
    if (list_add_once(&finding->causes, cause))
        list_add(&cause->findings, finding);
    /* Any release of the major has its first functions. */
    if (cause->kind == CAUSE_MISSING_LIBRARY && finding->since % 1000 &&
        finding->since > cause->needs)
        cause->needs = finding->since;
    if (is_named)
        cause_add_name(cause, finding->name);
}

static struct cause *blame_old_runtime(struct examination *examination,
                                       const struct dependency *user, struct table_view view,
                                       const struct finding *finding)
{
    struct elf_file *file = view.library ? view.library->file : NULL;
    struct cause *cause = cause_for(examination, CAUSE_OLD_LIBRARY,
                                    file ? file->path : table_soname(finding->table), user, true);
    cause->name = file && file->soname ? file->soname : table_soname(finding->table);
    cause->table = finding->table;
    cause->library = view.library;
    cause->has = file ? real_library_release(file, finding->table) : view.provider.release;
    cause->needs = finding->since > cause->needs ? finding->since : cause->needs;
    return cause;
}

static void blame(struct examination *examination, const struct dependency *user,
                  struct table_view view, struct finding *finding)
{
    enum table table = finding->table;
    int driver = examination->plain[TABLE_DRIVER].release;
    if (table == TABLE_NONE || !examination->is_linked[table]) {
        struct cause *cause = cause_for(examination, CAUSE_UNLINKED, "", user, true);
        cause->is_beyond_shim |= table == TABLE_NONE;
        add_finding(cause, finding, true);
        return;
    }
    struct elf_file *offered = view.library ? view.library->file : NULL;
    if (!view.provider.release) {
        /* A library of the wrong kind is blamed where its versions are compared. */
        if (!offered || offered->table == table || table == TABLE_DRIVER)
            add_finding(absence_of(examination, table), finding, false);
        if (!is_real_library(offered, table) || elf_file_exports(offered, finding->name))
            return;
    }
    bool is_too_old = driver && driver < finding->driver_since;
    if (table != TABLE_DRIVER && finding->outcome == OUTCOME_MISSING)
        add_finding(blame_old_runtime(examination, user, view, finding), finding, true);
    if (table != TABLE_DRIVER && is_too_old && driver / 1000 < table_major(table))
        blame_old_driver(examination, CAUSE_DRIVER_MAJOR, user, table_major(table) * 1000, true);
    else if (table == TABLE_DRIVER || is_too_old)
        add_finding(
            blame_old_driver(examination, CAUSE_OLD_DRIVER, user, finding->driver_since, true),
            finding, true);
}

static void note_unlinked(struct analysis *analysis, const struct elf_file *file, enum table table)
{
    add_note(analysis, table == TABLE_DRIVER ? "unlinked-driver" : "unlinked-runtime", file->path,
             format("%s calls the %s", file->path,
                    table == TABLE_DRIVER ? "driver, but was never linked to it"
                                          : "runtime, but was never linked to one"))
        ->is_minor = true;
}

static void examine_import(struct examination *examination, const struct dependency *user,
                           const struct import *import, enum table table, struct table_view view)
{
    struct finding judged = judge(examination, import, table, view.provider);
    /* Other libraries have names like the driver's, and some define CUDA's own. */
    bool may_be_another_librarys =
        import->table == TABLE_DRIVER || import->table == TABLE_UNVERSIONED;
    if (may_be_another_librarys && judged.outcome == OUTCOME_MISSING &&
        (is_defined_elsewhere(examination, import->name) ||
         (import->function == FUNCTION_COUNT &&
          (!view.is_needed || !examination->plain[TABLE_DRIVER].file ||
           nvidia_library_of_function(import->name)))))
        return;
    if (!view.is_needed)
        note_unlinked(examination->analysis, user->file, table);
    struct finding *finding = record(examination->analysis, &judged, user->file);
    if (table != TABLE_NONE) {
        note_use(examination, table, view.provider, finding->since);
        note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER],
                 finding->driver_since);
    }
    if (finding->outcome != OUTCOME_PRESENT)
        blame(examination, user, view, finding);
}

void examine_call(struct examination *examination, const struct dependency *user,
                  const struct import *import)
{
    examine_import(examination, user, import, import->table,
                   view_of(examination, user, import->table));
}

/* For a file whose calls of the runtime are no imports, since it has that runtime or the shim
 * inside. With the shim inside, it is its kernels that prove that it cannot do without the runtime.
 */
static void examine_unseen_runtime(struct examination *examination, const struct dependency *user)
{
    const struct contents *contents = contents_of(user->file);
    enum table opened = contents->embedded_runtime;
    int major =
        opened != TABLE_NONE ? table_major(opened) : static_runtime_release(user->file) / 1000;
    int driver = driver_in_use(examination);
    note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER], major * 1000);
    if (driver && driver < major * 1000)
        blame_old_driver(examination, CAUSE_DRIVER_MAJOR, user, major * 1000, true);
    if (opened != TABLE_NONE && contents->kernels.groups.count &&
        !examination->shimmed[opened].release &&
        (is_supposed(&examination->analysis->question, opened) ||
         !copies_of(&examination->analysis->roots, user, table_soname(opened)).count))
        absence_of(examination, opened)->is_beyond_shim = true;
}

void examine_functions(struct examination *examination, const struct dependency *user)
{
    if (has_static_runtime(user->file) || contents_of(user->file)->opens_cuda)
        examine_unseen_runtime(examination, user);
    if (!user->file->imports.count)
        return;
    struct table_view views[TABLE_COUNT];
    struct circumstances met = {.file = user->file,
                                .is_certain = is_certain(examination->model, user),
                                .has_shim = shim_in(examination->model) != NULL};
    for (enum table table = TABLE_DRIVER; table < TABLE_COUNT; table++) {
        views[table] = view_of(examination, user, table);
        met.libraries[table] = examination->is_used[table] ? views[table].provider.file : NULL;
        met.linked_tables |= examination->is_linked[table] << table;
    }
    if (!are_new(examination->analysis, &met))
        return;
    FOR_EACH (const struct import, import, user->file->imports) {
        enum table table =
            import->table == TABLE_UNVERSIONED ? examination->first_runtime : import->table;
        examine_import(examination, user, import, table, views[table]);
    }
}
