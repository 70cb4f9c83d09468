#include "find/companion.h"

#include "base/log.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "find/fork_gate.h"
#include "find/search.h"
#include "image/object.h"

#include <dlfcn.h>
#include <stdlib.h>

struct wish {
    const char *soname, *symbol, *variable;
    void *handle;
};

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
    if (!problem && !(wish->handle = dlopen(path, RTLD_NOW)))
        problem = dlerror();
    if (!problem)
        log_line(LOG_INFO, "%s is " CLIPPED, wish->soname, path);
    else if (is_named || problem != file_missing)
        log_line(is_named ? LOG_WARN : LOG_INFO, "%s: " CLIPPED " %s",
                 is_named ? wish->variable : wish->soname, path, problem);
    return wish->handle;
}

void *companion_open(const char *soname, const char *symbol, const char *variable)
{
    struct wish wish = {soname, symbol, variable, NULL};
    const char *paths = variable ? secure_getenv(variable) : NULL;
    fork_gate_enter();
    if (!text_trim(text_of(paths)).length)
        search_soname(soname, try_copy, &wish);
    else if (search_listed(paths, soname, try_copy, &wish) == SEARCH_TOO_LONG)
        log_line(LOG_WARN, "%s is longer than %d bytes", variable, MAX_PATH_VARIABLE);
    fork_gate_leave();
    return wish.handle;
}

void companion_close(void *handle)
{
    fork_gate_enter();
    if (handle)
        dlclose(handle);
    fork_gate_leave();
}
