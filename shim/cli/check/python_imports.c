#include "cli/check/python_imports.h"

#include "cli/check/nvidia_libraries.h"
#include "cli/check/python_source.h"
#include "cli/support/names.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>

/* What a name in a directory stands for. Any part may be NULL. */
struct module {
    const char *directory, *source, *extension;
};

struct imported_source {
    const struct python_source *source;
    const char *path;
};

enum { MAX_DEPTH = 500 };

static const struct map *modules_in(const char *directory)
{
    static struct map *listings;
    void **known = map_place(CACHED(listings), directory);
    if (*known)
        return *known;
    struct map *modules = *known = allocate(sizeof *modules);
    DIR *listing = opendir(directory);
    for (const struct dirent *found; listing && (found = readdir(listing));) {
        const char *name = found->d_name, *suffix = name + strcspn(name, ".");
        bool is_source = strcmp(suffix, ".py") == 0, is_extension = has_suffix(suffix, ".so");
        if (suffix == name || (*suffix && !is_source && !is_extension))
            continue;
        void **place = map_place(modules, format("%.*s", (int)(suffix - name), name));
        struct module *module = *place = *place ? *place : allocate(sizeof *module);
        *(is_source      ? &module->source
          : is_extension ? &module->extension
                         : &module->directory) = format("%s/%s", directory, name);
    }
    if (listing)
        closedir(listing);
    return modules;
}

static void import_source(struct importer *importer, const char *path, bool is_certain, int depth);

static void import_module(struct importer *importer, const struct module *module, bool is_certain,
                          int depth)
{
    const struct module *init =
        module->directory ? map_get(modules_in(module->directory), "__init__") : NULL;
    module = init ? init : module;
    if (module->extension)
        importer->load(module->extension, is_certain, importer->context);
    else if (module->source)
        import_source(importer, module->source, is_certain, depth);
}

static const struct module *module_in(const char *directory, const char *name)
{
    char first[NAME_MAX + 1];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(name, "."), name);
    return directory ? map_get(modules_in(directory), first) : NULL;
}

static void import_below(struct importer *importer, const char *directory, const char *name,
                         bool is_certain, int depth)
{
    for (const struct module *module; (module = module_in(directory, name));) {
        import_module(importer, module, is_certain, depth);
        directory = module->directory;
        name += strcspn(name, ".");
        name += *name == '.';
    }
}

static void import_absolute(struct importer *importer, const char *name, bool is_certain, int depth)
{
    const struct site *found =
        importer->home && module_in(importer->home->path, name) ? importer->home : NULL;
    FOR_EACH (const struct site, site, *active_sites())
        if (!found && module_in(site->path, name))
            found = site;
    if (found)
        import_below(importer, found->path, name, is_certain, depth);
}

static void import_source(struct importer *importer, const char *path, bool is_certain, int depth)
{
    bool is_new = !map_get(&importer->imported, path);
    if ((is_certain ? map_get(&importer->certainly_imported, path) != NULL : !is_new) ||
        depth == MAX_DEPTH)
        return;
    const struct python_source *source = python_source_at(path);
    *map_place(&importer->imported, path) = (void *)source;
    if (is_certain)
        *map_place(&importer->certainly_imported, path) = (void *)source;
    if (is_new && (source->opened.count || source->uses_pathfinder)) {
        list_add(&importer->sources, NEW(struct imported_source, source, path));
    }
    FOR_EACH (const struct python_import, import, source->imports) {
        bool is_reached = is_certain && import->is_certain;
        if (import->directory)
            import_below(importer, import->directory, import->name, is_reached, depth + 1);
        else
            import_absolute(importer, import->name, is_reached, depth + 1);
    }
}

void python_import(struct importer *importer, const char *module)
{
    import_absolute(importer, module, true, 0);
}

static bool is_among(const struct list *stems, const char *library)
{
    FOR_EACH (const char, stem, *stems)
        if (has_prefix(library, stem) && library[strlen(stem)] == '.')
            return true;
    return false;
}

static bool opens(const struct python_source *source, const char *library)
{
    return is_among(&source->opened, library) ||
           (source->uses_pathfinder && nvidia_library_named(library));
}

const struct package *package_that_opens(const struct importer *importer, const char *library,
                                         const struct package *user, const struct package *owner)
{
    FOR_EACH (const struct imported_source, imported, importer->sources) {
        const struct package *package =
            opens(imported->source, library) ? package_of(imported->path) : NULL;
        if (package && (package == owner || packages_are_kin(package, user)))
            return package;
    }
    return NULL;
}

bool package_prefers_wheel(const struct importer *importer, const char *library,
                           const struct package *user)
{
    FOR_EACH (const struct imported_source, imported, importer->sources)
        if (is_among(&imported->source->preferred, library) && package_of(imported->path) == user)
            return true;
    return false;
}
