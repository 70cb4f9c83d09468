#include "cli/machine/loader_places.h"

#include "base/mapped_file.h"
#include "base/text.h"
#include "cli/support/names.h"
#include "find/hwcaps.h"
#include "find/loader_path.h"
#include "image/loader_cache.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* glibc is built with one directory for itself, which is the first of the system's. $LIB is the end
 * of that: lib64 for /lib64, lib for /usr/lib, and on Debian lib/x86_64-linux-gnu. */
static const char *lib_token(void)
{
    const struct list *system = system_directories();
    return system->count ? strstr(((struct directory *)system->items[0])->path, "lib") : "lib";
}

/* The length of $NAME or ${NAME} at `at`, or 0. */
static size_t token_length(const char *at, const char *name)
{
    size_t braces = at[1] == '{', end = 1 + braces + strlen(name);
    if (!has_prefix(at + 1 + braces, name))
        return 0;
    bool ends = braces ? at[end] == '}' : !isalnum((unsigned char)at[end]) && at[end] != '_';
    return ends ? end + braces : 0;
}

const char *expand_tokens(const char *text, const char *origin)
{
    if (!strchr(text, '$'))
        return text;
    const char *tokens[][2] = {
        {"ORIGIN", origin}, {"LIB", lib_token()}, {"PLATFORM", hwcaps_platform()}};
    /* A path that fills this is too long to open. */
    char expanded[PATH_MAX + 1];
    size_t used = 0;
    while (*text && used < PATH_MAX) {
        struct text piece = {text, 1};
        size_t taken = 1;
        for (size_t at = 0; *text == '$' && at < sizeof tokens / sizeof *tokens; at++)
            if (token_length(text, tokens[at][0])) {
                piece = text_of(tokens[at][1]);
                taken = token_length(text, tokens[at][0]);
            }
        used += snprintf(expanded + used, sizeof expanded - used, "%.*s", (int)piece.length,
                         piece.start);
        text += taken;
    }
    return format("%.*s", (int)(used < PATH_MAX ? used : PATH_MAX), expanded);
}

static bool add_place(const char *path, void *directory)
{
    list_add(&((struct directory *)directory)->places, directory_of(path));
    return false;
}

static struct directory *directory_at(const char *path)
{
    static struct map *directories;
    void **known = map_place(CACHED(directories), path);
    if (*known)
        return *known;
    struct directory *directory = *known = allocate(sizeof *directory);
    directory->path = path;
    if (access(format("%s/", path), F_OK) == 0)
        hwcaps_each(path, "", add_place, directory);
    return directory;
}

struct list directories_in(const char *list, const char *separators, const char *origin)
{
    struct list directories = {0};
    for (const char *entry = list && *list ? list : NULL; entry;) {
        int length = (int)strcspn(entry, separators);
        const char *next = entry[length] ? entry + length + 1 : NULL;
        const char *path = length ? expand_tokens(format("%.*s", length, entry), origin) : ".";
        for (length = (int)strlen(path); length && path[length - 1] == '/';)
            length--;
        list_add(&directories, directory_at(path[length] ? format("%.*s", length, path) : path));
        entry = next;
    }
    return directories;
}

const struct list *system_directories(void)
{
    static struct list *directories;
    if (directories)
        return directories;
    CACHED(directories);
    Dl_serinfo *own = loader_directories(dlopen(NULL, RTLD_LAZY));
    for (unsigned at = own ? first_system_directory(own) : 0; own && at < own->dls_cnt; at++)
        list_add(directories,
                 directory_at(format("%s", ((Dl_serpath *)own->dls_serpath)[at].dls_name)));
    free(own);
    return directories;
}

/* The cache lists a file under glibc-hwcaps whether or not it suits this processor. */
static void add_cached_path(const char *path, void *paths)
{
    const char *hwcaps = strstr(path, "/glibc-hwcaps/");
    if (!hwcaps) {
        list_add(paths, format("%s", path));
        return;
    }
    FOR_EACH (const char, place, directory_at(format("%.*s", (int)(hwcaps - path), path))->places)
        if (strstr(place, "/glibc-hwcaps/"))
            list_add(paths, format("%s/%s", place, file_name_of(path)));
}

const struct list *cached_paths(const char *name)
{
    static struct map *answers;
    static struct mapped_file cache;
    void **known = map_place(CACHED(answers), name);
    if (*known)
        return *known;
    if (!cache.size)
        file_map(&cache, "/etc/ld.so.cache");
    *known = allocate(sizeof(struct list));
    loader_cache_each(cache.bytes, cache.size, name, add_cached_path, *known);
    return *known;
}
