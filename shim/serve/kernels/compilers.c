#include "serve/kernels/compilers.h"

#include "base/child.h"
#include "base/index.h"
#include "base/log.h"
#include "find/search.h"
#include "image/cubin.h"
#include "image/identify.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_NAME = 64, SECONDS_FOR_A_VERSION = 20, FILE_HEAD = 65536 };

struct compiler_search {
    struct compiler_search *next;
    enum remedy remedy;
    int major;
    const char *variable;
    char *helper;
    struct compiler_file *newest;
    atomic_bool may_warn; /* that the copy which the variable names does not serve */
};

const char *compiler_label(enum remedy remedy)
{
    return remedy == REMEDY_PTXAS ? "ptxas" : "nvJitLink";
}

/* Its answer ends with its build ID, such as "Build cuda_13.5.r13.5/compiler.39125733_0". */
static void ask_ptxas(struct compiler_file *file)
{
    struct child child = {(const char *[]){file->path, "--version", NULL},
                          .seconds = SECONDS_FOR_A_VERSION};
    if (child_run(&child))
        file->release = toolkit_release_in(child.log, sizeof child.log);
    file->build ^= hash_bytes(child.log, strlen(child.log));
    free(child.output.bytes);
}

/* The head of an ELF file has its build ID, if any, and the size of each segment. Its time would
 * not do: Nix gives every file the same. */
static const char *identify(struct compiler_file *file, const struct compiler_search *search)
{
    struct mapped_file bytes;
    struct object object;
    const char *problem = file_map(&bytes, file->path);
    if (problem)
        return problem;
    file->build =
        bytes.size + hash_bytes(bytes.bytes, bytes.size < FILE_HEAD ? bytes.size : FILE_HEAD);
    if (search->remedy == REMEDY_PTXAS)
        ask_ptxas(file);
    else if (!object_from_image(&object, bytes.bytes, bytes.size))
        file->release = object_jitlink_release(&object);
    file_unmap(bytes);
    return file->release ? NULL : "does not work, or is no such compiler";
}

static bool add_copy(const char *path, enum source source, void *context)
{
    struct compiler_search *search = context;
    struct compiler_file found = {.path = realpath(path, NULL), .helper = search->helper}, **place;
    for (place = &search->newest; *place && found.path; place = &(*place)->next)
        if (strcmp((*place)->path, found.path) == 0) {
            free(found.path);
            return false;
        }
    bool may_be_relative = search->remedy == REMEDY_JITLINK && strchr(path, '/');
    const char *problem = *path != '/' && !may_be_relative ? "is not an absolute path"
                          : found.path                     ? identify(&found, search)
                                                           : file_missing;
    struct compiler_file *file = problem ? NULL : malloc(sizeof *file);
    if (!file) {
        free(found.path);
        if (problem && (source == SOURCE_VARIABLE || problem != file_missing))
            log_line(source == SOURCE_VARIABLE ? LOG_WARN : LOG_INFO, "%s: " CLIPPED " %s",
                     source == SOURCE_VARIABLE ? search->variable : compiler_label(search->remedy),
                     path, problem);
        return false;
    }
    log_line(LOG_INFO, "%s %d.%d is " CLIPPED, compiler_label(search->remedy),
             RELEASE_PARTS(found.release), path);
    for (place = &search->newest; *place && (*place)->release >= found.release;)
        place = &(*place)->next;
    found.next = *place;
    *(*place = file) = found;
    return false;
}

static bool take_helper(const char *path, enum source source, void *helper)
{
    (void)source;
    return access(path, X_OK) == 0 && (*(char **)helper = strdup(path));
}

static void search_for_copies(struct compiler_search *search)
{
    char soname[MAX_NAME];
    snprintf(soname, sizeof soname, "libnvJitLink.so.%d", search->major);
    const char *listed = secure_getenv(search->variable);
    listed = text_trim(text_of(listed)).length ? listed : NULL;
    search->may_warn = listed;
    enum search_result result = SEARCH_EXHAUSTED;
    if (search->remedy == REMEDY_PTXAS)
        result = search_program(listed, "ptxas", add_copy, search);
    else if (search_program(NULL, JITLINK_HELPER, take_helper, &search->helper) == SEARCH_STOPPED)
        result = search_listed(listed, soname, add_copy, search);
    else
        log_line(listed ? LOG_WARN : LOG_INFO,
                 "nvJitLink needs the program " JITLINK_HELPER ", beside the shim or on PATH");
    if (result == SEARCH_TOO_LONG)
        log_line(LOG_WARN, "%s is longer than %d bytes", search->variable, MAX_PATH_VARIABLE);
}

/* Threads that come together each search, and all keep their lists: no lock may span a search. */
static struct compiler_search *search_once(enum remedy remedy, int major)
{
    static _Atomic(struct compiler_search *) finished;
    struct compiler_search *search = finished;
    while (search && (search->remedy != remedy || search->major != major))
        search = search->next;
    if (!search && (search = malloc(sizeof *search))) {
        const char *variable = remedy == REMEDY_PTXAS ? "CUDASHIM_PTXAS" : "CUDASHIM_JITLINK";
        *search = (struct compiler_search){finished, remedy, major, variable, NULL, NULL, false};
        search_for_copies(search);
        while (!atomic_compare_exchange_weak(&finished, &search->next, search))
            continue;
    }
    return search;
}

const struct compiler_file *compiler_find(enum remedy remedy, int release,
                                          const struct compiler_file *after)
{
    struct compiler_search *search = search_once(remedy, release / 1000);
    const struct compiler_file *newest = search ? search->newest : NULL,
                               *file = after ? after->next : newest;
    while (file && (file->release < release || file->release / 1000 != release / 1000))
        file = file->next;
    if (!file && !after && newest && atomic_exchange(&search->may_warn, false))
        log_line(LOG_WARN, "%s: " CLIPPED " is of CUDA %d.%d, and %d.%d or a later %d is needed",
                 search->variable, newest->path, RELEASE_PARTS(newest->release),
                 RELEASE_PARTS(release), release / 1000);
    return file;
}
