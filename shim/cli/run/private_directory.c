#include "cli/run/private_directory.h"

#include "base/log.h"
#include "cli/support/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct symlink {
    const char *name, *target;
};

void links_add(struct list *links, const char *name, const char *target)
{
    FOR_EACH (const struct symlink, known, *links)
        if (strcmp(known->name, name) == 0)
            return;
    list_add(links, NEW(struct symlink, name, target));
}

/* FNV-1a. */
static uint64_t hash_of(const struct list *links)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t at = 0; at < links->count; at++) {
        const struct symlink *link = links->items[at];
        for (const char *text = format("%s\n%s\n", link->name, link->target); *text; text++)
            hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    }
    return hash;
}

static const char *system_error(const char *path)
{
    return format("%s: %s", path, strerror(errno));
}

/* Whoever can rename a directory above ours can put code into the user's programs. In a user
 * namespace, root's directories have another owner: that of "/". */
static const char *why_unsafe(const char *path)
{
    struct stat root, status;
    for (;; path = *directory_of(path) ? directory_of(path) : "/") {
        if (stat("/", &root) != 0 || stat(path, &status) != 0)
            return system_error(path);
        if (status.st_uid != geteuid() && status.st_uid != 0 && status.st_uid != root.st_uid)
            return format("%s belongs to another user", path);
        if (status.st_mode & (S_IWGRP | S_IWOTH) && !(status.st_mode & S_ISVTX))
            return format("others can write to %s", path);
        if (strcmp(path, "/") == 0)
            return NULL;
    }
}

static const char *make_own(const char *path)
{
    struct stat status;
    if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0)
        return system_error(path);
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
        status.st_mode & (S_IWGRP | S_IWOTH))
        return format("%s is not a directory of this user's alone", path);
    return NULL;
}

/* Another run may be making the same link, and a program may be following it. */
static const char *make_link(const char *directory, const struct symlink *link)
{
    const char *path = format("%s/%s", directory, link->name);
    char target[PATH_MAX] = "";
    if (symlink(link->target, path) == 0 ||
        (readlink(path, target, sizeof target - 1) > 0 && strcmp(target, link->target) == 0))
        return NULL;
    const char *fresh = format("%s.%d", path, getpid());
    unlink(fresh);
    return symlink(link->target, fresh) == 0 && rename(fresh, path) == 0 ? NULL
                                                                         : system_error(path);
}

/* Returns the problem, or sets *directory. */
static const char *make_in(const char *place, const struct list *links, const char **directory)
{
    char real[PATH_MAX];
    if (!realpath(place, real))
        return system_error(place);
    /* The loader would split the path at these, or expand it. */
    if (strpbrk(real, ":;$ \n"))
        return format("the loader cannot take the path %s", real);
    const char *top = format("%s/cudashim-%u", real, geteuid()), *problem = why_unsafe(real);
    /* Two levels down, for a stand-in's run path is $ORIGIN/../.., which must not be /tmp. */
    *directory = format("%s/links/%016" PRIx64, top, hash_of(links));
    const char *levels[] = {top, directory_of(*directory), *directory};
    for (size_t at = 0; at < sizeof levels / sizeof *levels && !problem; at++)
        problem = make_own(levels[at]);
    for (size_t at = 0; at < links->count && !problem; at++)
        problem = make_link(*directory, links->items[at]);
    return problem;
}

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value == '/' ? value : NULL;
}

static const char *cache_home(void)
{
    const char *cache = absolute_variable("XDG_CACHE_HOME"), *home = absolute_variable("HOME");
    if (!cache && home)
        cache = format("%s/.cache", home);
    if (cache && access(cache, F_OK) != 0 && !why_unsafe(directory_of(cache)))
        mkdir(cache, S_IRWXU);
    return cache;
}

/* Not XDG_RUNTIME_DIR: that goes at logout, and a job or a service outlives the session. */
const char *private_directory_with(const struct list *links)
{
    static bool has_complained;
    const char *cache = cache_home(), *temporary = absolute_variable("TMPDIR"), *directory = NULL;
    if (cache && !make_in(cache, links, &directory))
        return directory;
    const char *problem = make_in(temporary ? temporary : "/tmp", links, &directory);
    /* A container may have a read-only /tmp, or one that is open to all. */
    if (problem && !temporary && !make_in("/dev/shm", links, &directory))
        return directory;
    if (problem && !has_complained)
        log_line(LOG_WARN,
                 "cannot make a private directory (" CLIPPED "), so the shim may reach less of "
                 "the program; set XDG_CACHE_HOME to a directory of your own",
                 problem);
    has_complained |= problem != NULL;
    return problem ? NULL : directory;
}

const char *node_directory_with(const struct list *links)
{
    const char *directory = NULL;
    return !make_in("/tmp", links, &directory) || !make_in("/dev/shm", links, &directory)
               ? directory
               : private_directory_with(links);
}
