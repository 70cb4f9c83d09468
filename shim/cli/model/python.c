#include "cli/model/python.h"

#include "cli/model/python_reader.h"
#include "cli/support/names.h"
#include "cli/support/paths.h"

#include <unistd.h>

static struct {
    const char *interpreter;
    struct list active;
    bool has_searched;
    struct map sites, site_above;
} * state;

static struct site *site_at(const char *real)
{
    struct site **site = (struct site **)map_place(&CACHED(state)->sites, real);
    if (!*site) {
        *site = allocate(sizeof **site);
        (*site)->path = real;
    }
    return *site;
}

void python_learn_environment(void)
{
    struct list answer = CACHED(state)->interpreter ? (struct list){0} : READER_ASK("environment");
    FOR_EACH (const char, path, answer)
        if (state->interpreter)
            python_add_site(path);
        else
            state->interpreter = path;
}

const char *python_interpreter(void)
{
    return CACHED(state)->interpreter;
}

void python_add_site(const char *path)
{
    const char *real = real_path(path);
    if (real)
        list_add_once(&CACHED(state)->active, site_at(real));
}

const struct list *active_sites(void)
{
    const char *prefix = getenv("VIRTUAL_ENV") ? getenv("VIRTUAL_ENV") : getenv("CONDA_PREFIX");
    if (!CACHED(state)->has_searched && !state->interpreter) {
        struct list paths = paths_matching(prefix, "lib/python3*/site-packages");
        FOR_EACH (const char, path, paths)
            python_add_site(path);
    }
    state->has_searched = true;
    return &state->active;
}

/* `pip install --target` fills a directory of any name. */
static bool is_site(const char *real)
{
    return has_suffix(real, "/site-packages") || has_suffix(real, "/dist-packages") ||
           list_has(active_sites(), map_get(&CACHED(state)->sites, real)) ||
           (*real && paths_matching(real, "*.dist-info").count);
}

/* The site that a directory is, or lies in. A package may bring others in a directory of its own,
 * but one that is named as a site always is one. */
static struct site *site_above(const char *real)
{
    static struct site none;
    void **known = map_place(&CACHED(state)->site_above, real);
    if (!*known) {
        struct site *site = *real ? site_above(directory_of(real)) : NULL;
        bool is_in_package = site && access(format("%s/../__init__.py", real), F_OK) == 0;
        bool has_modules = access(format("%s/__init__.py", real), F_OK) == 0;
        if (!is_in_package && !has_modules && is_site(real))
            site = site_at(real);
        else if (!site && has_modules && *real)
            site = site_at(directory_of(real));
        *known = site ? site : &none;
    }
    return *known == &none ? NULL : *known;
}

static struct package *package_named(struct site *site, const char *name)
{
    struct package **package = (struct package **)map_place(&site->packages, name);
    if (!*package) {
        *package = allocate(sizeof **package);
        **package = (struct package){name, site, {0}};
    }
    return *package;
}

struct package *package_of(const char *path)
{
    const char *real = real_path(directory_of(path)), *name = file_name_of(path);
    struct site *site = real ? site_above(real) : NULL;
    if (!site)
        return NULL;
    if (real[strlen(site->path)] == '/' && real[1])
        name = real + strlen(site->path) + 1;
    return package_named(site, format("%.*s", (int)strcspn(name, "./"), name));
}

struct package *package_alone(const char *path)
{
    const char *real = real_path(directory_of(path)), *name = file_name_of(path);
    return real ? package_named(site_at(real), format("%.*s", (int)strcspn(name, "."), name))
                : NULL;
}

bool packages_are_kin(struct package *one, const struct package *other)
{
    if (!one || !other || one == other)
        return one && other;
    if (!one->family.count) {
        list_add(&one->family, one);
        struct list places = READER_ASK("family", one->site->path, one->name);
        FOR_EACH (const char, place, places)
            if (package_of(place))
                list_add(&one->family, package_of(place));
    }
    return list_has(&one->family, other);
}

const char *site_interpreter(const struct site *site)
{
    /* PREFIX/lib/python3.11/site-packages */
    const char *version = directory_of(site->path);
    const char *own =
        format("%s/bin/%s", directory_of(directory_of(version)), file_name_of(version));
    bool has_own = has_prefix(file_name_of(version), "python") && access(own, X_OK) == 0;
    if (CACHED(state)->interpreter && (!has_own || list_has(&state->active, site)))
        return state->interpreter;
    return has_own ? own : NULL;
}

const struct list *site_library_directories(struct site *site)
{
    if (!site->library_directories.count)
        site->library_directories = paths_matching(
            site->path, "{*/lib/,*/lib64/,*/libs/,*.libs/,*/*/lib/,*/*/lib64/,*/*/nvvm/lib64/,*/}");
    return &site->library_directories;
}

const char *module_at(const struct package *package, const char *path)
{
    const char *real = real_path(directory_of(path)), *name = file_name_of(path);
    if (!real || !has_prefix(real, package->site->path))
        return package->name;
    char *module =
        format("%s/%.*s", real + strlen(package->site->path), (int)strcspn(name, "."), name);
    for (char *slash; (slash = strchr(module, '/'));)
        *slash = '.';
    return module + strspn(module, ".");
}

const char *build_for_own_python(const char *path)
{
    static const char tag[] = ".cpython-3";
    const char *at = strstr(file_name_of(path), tag);
    const struct package *package = at ? package_of(path) : NULL;
    const char *version = package ? file_name_of(directory_of(package->site->path)) : "";
    if (!has_prefix(version, "python3."))
        return path;
    at += strlen(tag);
    const char *own = format("%.*s%s%s", (int)(at - path), path, version + strlen("python3."),
                             at + strcspn(at, "-"));
    return access(own, F_OK) == 0 ? own : path;
}

struct list python_imports(const struct site *home, const char *certain, const char *possible)
{
    static const char *const kinds[] = {"loads", "may-load", "opens-first", "opens", "opens-any"};
    struct list request = {0}, events = {0};
    list_add(&request, "imports");
    list_add(&request, format("%s ", certain));
    list_add(&request, format("%s ", possible));
    if (home)
        list_add(&request, *home->path ? home->path : "/");
    FOR_EACH (const struct site, site, *active_sites())
        list_add(&request, *site->path ? site->path : "/");
    struct list answer = reader_ask(request);
    for (size_t at = 0; at + 2 < answer.count; at += 3)
        for (enum import_event_kind kind = 0; kind <= OPENS_ANY; kind++)
            if (strcmp(answer.items[at], kinds[kind]) == 0)
                list_add(&events,
                         NEW(struct import_event, kind, build_for_own_python(answer.items[at + 1]),
                             answer.items[at + 2]));
    return events;
}
