/* last-resort.so, which `run` preloads in two cases.
 *
 * `cudashim install` has fetched a library, such as libcublas.so.12. LD_LIBRARY_PATH cannot offer
 * one, since it comes before every RUNPATH and the loader's cache. So this lets a dlopen fail
 * first, loads what it lacked, and tries again: a library that is loaded answers to its SONAME.
 *
 * Or a placeholder stands for the driver, and this machine, or the node that a job goes to, has
 * none. A program that opens the driver only if there is one must not find the placeholder. */
#include "entries/last_resort.h"

#include "base/text.h"
#include "entries/next_definition.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

typedef void *dlopen_type(const char *name, int flags);
__attribute__((visibility("default"))) int cudashim_private_supply(const char *name, int is_direct);

static dlopen_type *next_dlopen(void)
{
    static dlopen_type *_Atomic next;
    if (!next)
        next = (dlopen_type *)dlsym(RTLD_NEXT, "dlopen");
    return next;
}

/* The path, to be freed, or NULL if there is no such file. */
static char *file_in(struct text directory, const char *name)
{
    char *path;
    if (asprintf(&path, "%.*s/%s", (int)directory.length, directory.start, name) < 0)
        return NULL;
    if (access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

static char *installed_copy(const char *name)
{
    const char *directories = secure_getenv(INSTALLED_VARIABLE);
    char *path = NULL;
    for (struct text directory; !path && text_next(&directories, ":", &directory);)
        path = file_in(directory, name);
    return path;
}

static char program_directory[PATH_MAX];

/* As it was started, since venv/bin/python is a link, and before the program can change directory.
 */
__attribute__((constructor)) static void find_program_directory(void)
{
    const char *program = (const char *)getauxval(AT_EXECFN);
    const char *slash = program ? strrchr(program, '/') : NULL;
    char *directory = slash ? strndup(program, slash - program) : NULL;
    if (directory && !realpath(directory, program_directory))
        *program_directory = '\0';
    free(directory);
}

/* A Python package that fails to open a library may look among its environment's wheels next. It
 * must not find the installed copy loaded in place of that one. */
static char *wheels_copy(const char *name)
{
    char *pattern, *path = NULL;
    if (!*program_directory || asprintf(&pattern, "%s/../lib/python*/site-packages/nvidia/*/lib/%s",
                                        program_directory, name) < 0)
        return NULL;
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0) {
        path = strdup(found.gl_pathv[0]);
        globfree(&found);
    }
    free(pattern);
    return path;
}

static int is_runtime(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size, (void)context;
    return strstr(object->dlpi_name, "/libcudart") != NULL;
}

static void *open_or_supply(const char *name, int flags);

/* Loads the library that a dlopen lacked, and says whether to try again. `is_direct` says that it
 * was asked for that very name. activate() calls this too. */
int cudashim_private_supply(const char *name, int is_direct)
{
    /* cuDNN's front end tries to open each major's runtime, and refuses to work if two open. */
    bool is_second_runtime =
        is_direct && strstr(name, "libcudart.") && dl_iterate_phdr(is_runtime, NULL);
    if (strchr(name, '/') || !strstr(name, ".so") || is_second_runtime)
        return false;
    char *installed = installed_copy(name), *own = installed ? wheels_copy(name) : NULL;
    const char *path = own ? own : installed;
    bool was_supplied =
        path && !next_dlopen()(path, RTLD_LAZY | RTLD_NOLOAD) && open_or_supply(path, RTLD_LAZY);
    free(installed);
    free(own);
    return was_supplied;
}

/* The loader's message starts with the name that it lacked, in any language. */
static void *open_or_supply(const char *name, int flags)
{
    /* This bounds libraries that need each other in a circle. */
    enum { MAX_DEPTH = 8 };
    static _Thread_local int depth;
    for (void *handle;;) {
        if ((handle = next_dlopen()(name, flags)))
            return handle;
        const char *error = dlerror();
        char *lacked = error ? strndup(error, strcspn(error, ":")) : NULL;
        bool was_supplied = ++depth < MAX_DEPTH && lacked &&
                            cudashim_private_supply(lacked, strcmp(lacked, name) == 0);
        depth--;
        free(lacked);
        /* Once more, which gives the program its error message back. */
        if (!was_supplied)
            return next_dlopen()(name, flags);
    }
}

static Dl_serinfo *search_path_at(const void *address)
{
    void *map;
    Dl_serinfo size, *path = NULL;
    if (dladdr1(address, &(Dl_info){0}, &map, RTLD_DL_LINKMAP) &&
        dlinfo(map, RTLD_DI_SERINFOSIZE, &size) == 0 && (path = malloc(size.dls_size))) {
        memcpy(path, &size, offsetof(Dl_serinfo, dls_serpath));
        dlinfo(map, RTLD_DI_SERINFO, path);
    }
    return path;
}

static bool may_hold(const Dl_serpath *directory, const char *name)
{
    char *path = file_in(text_of(directory->dls_name), name);
    path = path ? path : file_in(text_of(directory->dls_name), "glibc-hwcaps");
    bool exists = path;
    free(path);
    return exists;
}

/* Whether the name is in no directory by which the caller's search differs from this library's. */
static bool finds_the_same(const char *name, const void *caller)
{
    Dl_serinfo *theirs = search_path_at(caller), *ours = search_path_at((void *)finds_the_same);
    bool is_same = theirs && ours;
    unsigned our = 0;
    for (unsigned their = 0; is_same && their < theirs->dls_cnt; their++) {
        const Dl_serpath *directory = &theirs->dls_serpath[their];
        if (our < ours->dls_cnt && !strcmp(directory->dls_name, ours->dls_serpath[our].dls_name))
            our++;
        else
            is_same = !may_hold(directory, name);
    }
    for (; is_same && our < ours->dls_cnt; our++)
        is_same = !may_hold(&ours->dls_serpath[our], name);
    free(theirs);
    free(ours);
    return is_same;
}

/* The loader's message starts with this, and dlerror takes it off again. */
#define NOWHERE "/proc/self/no-driver/"

static void *open_real_driver(const char *name, int flags)
{
    const char *(*path_of_library)(int) =
        (const char *(*)(int))dlsym(RTLD_DEFAULT, "cudashim_library_path");
    /* If libcuda.so.1 is loaded, some module needs it. libcuda.so may only have been preloaded. */
    void *handle = strcmp(name, "libcuda.so") ? next_dlopen()(name, flags | RTLD_NOLOAD) : NULL;
    if (handle || !(handle = next_dlopen()(name, flags)) || !path_of_library)
        return handle;
    bool is_absent = dlsym(handle, "cudashim_private_placeholder") && !path_of_library(0);
    dlerror();
    if (!is_absent)
        return handle;
    dlclose(handle);
    char absent[sizeof NOWHERE "libcuda.so.1"];
    snprintf(absent, sizeof absent, NOWHERE "%s", name);
    return next_dlopen()(absent, flags);
}

__attribute__((visibility("default"))) char *dlerror(void)
{
    static char *(*_Atomic next)(void);
    if (!next)
        next = (char *(*)(void))next_definition_of("dlerror");
    char *message = next();
    return message && text_starts(text_of(message), NOWHERE) ? message + strlen(NOWHERE) : message;
}

/* A dlopen is made from here only where it cannot matter who calls. */
dlopen_type *choose_dlopen(unsigned unused, const void *caller, void *const *arguments)
{
    (void)unused;
    const char *name = arguments[0];
    if (!name || !*name || (intptr_t)arguments[1] & RTLD_NOLOAD || strchr(name, '$'))
        return next_dlopen();
    bool is_driver = strcmp(name, "libcuda.so.1") == 0 || strcmp(name, "libcuda.so") == 0;
    if (!(is_driver || secure_getenv(INSTALLED_VARIABLE)) ||
        !(strchr(name, '/') || finds_the_same(name, caller)))
        return next_dlopen();
    return is_driver ? open_real_driver : open_or_supply;
}

/* The loader has read the path by now. A child may have a copy of its own on a RUNPATH. */
__attribute__((constructor)) static void keep_path_from_children(void)
{
    char *entry = getenv(FIRST_PROGRAM_VARIABLE), *list = getenv("LD_LIBRARY_PATH");
    char *start = entry && *entry && list ? strstr(list, entry) : NULL;
    if (!start)
        return;
    char *rest = start + strlen(entry);
    if (*rest)
        rest++;
    else if (start > list)
        start--;
    memmove(start, rest, strlen(rest) + 1);
    *entry = '\0';
}
