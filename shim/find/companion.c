#include "find/companion.h"

#include "base/log.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "find/fork_gate.h"
#include "find/search.h"
#include "image/object.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>

struct wish {
    struct wish *next;
    const char *soname, *variable; /* during the search */
    char *path;
    char symbol[];
};

enum { MAX_KEPT = 3 };
static struct kept_companion {
    const char *path;
    _Atomic(void *) handle;
} kept[MAX_KEPT];

/* Read first: a copy that is too old is never loaded. */
static const char *inspect(const char *path, const struct wish *wish)
{
    struct object object;
    const char *problem = object_map_file(&object, path);
    if (problem)
        return problem;
    if (!object_symbol(&object, wish->symbol))
        problem = "is too old, or another library";
    object_unmap_file(&object);
    return problem;
}

static bool try_copy(const char *path, enum source source, void *context)
{
    struct wish *wish = context;
    bool is_named = source == SOURCE_VARIABLE;
    const char *problem = inspect(path, wish);
    if (!problem && !strchr(path, '/'))
        problem = "is a bare name; a file in the working directory is written with ./";
    /* The program may change its directory before the file is opened. */
    if (!problem && !(wish->path = realpath(path, NULL)))
        problem = "cannot be read";
    if (!problem)
        log_line(LOG_INFO, "%s is " CLIPPED, wish->soname, path);
    else if (is_named || problem != file_missing)
        log_line(is_named ? LOG_WARN : LOG_INFO, "%s: " CLIPPED " %s",
                 is_named ? wish->variable : wish->soname, path, problem);
    return wish->path;
}

static void search_for(struct wish *wish)
{
    const char *paths = wish->variable ? secure_getenv(wish->variable) : NULL;
    fork_gate_enter();
    if (!text_trim(text_of(paths)).length)
        search_soname(wish->soname, try_copy, wish);
    else if (search_listed(paths, wish->soname, try_copy, wish) == SEARCH_TOO_LONG)
        log_line(LOG_WARN, "%s is longer than %d bytes", wish->variable, MAX_PATH_VARIABLE);
    fork_gate_leave();
}

const char *companion_find(const char *soname, const char *symbol, const char *variable)
{
    static _Atomic(struct wish *) answered;
    for (const struct wish *known = answered; known; known = known->next)
        if (strcmp(known->symbol, symbol) == 0)
            return known->path;
    size_t size = strlen(symbol) + 1;
    struct wish *wish = malloc(sizeof *wish + size);
    if (!wish)
        return NULL;
    *wish = (struct wish){answered, soname, variable, NULL};
    memcpy(wish->symbol, symbol, size);
    search_for(wish);
    while (!atomic_compare_exchange_weak(&answered, &wish->next, wish))
        continue;
    return wish->path;
}

void *companion_open(const char *path)
{
    if (!path)
        return NULL;
    for (size_t at = 0; at < MAX_KEPT; at++)
        if (kept[at].handle && strcmp(kept[at].path, path) == 0)
            return kept[at].handle;
    fork_gate_enter();
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle)
        log_line(LOG_WARN, CLIPPED, dlerror());
    fork_gate_leave();
    return handle;
}

void *companion_function(void *handle, const char *name)
{
    struct object object = object_from_link_map(handle);
    return object_address(&object, name);
}

void companion_close(void *handle)
{
    for (size_t at = 0; at < MAX_KEPT && handle; at++)
        if (kept[at].handle == handle)
            return;
    fork_gate_enter();
    if (handle)
        dlclose(handle);
    fork_gate_leave();
}

void companion_keep(const char *path)
{
    static size_t count;
    if (!path || count == MAX_KEPT)
        return;
    kept[count].path = path;
    kept[count++].handle = companion_open(path);
}
