#include "cli/machine/loader_places.h"

#include "base/machine.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "cli/support/names.h"
#include "image/loader_cache.h"

#include <ctype.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* What depends on how glibc was built, on its version and on the processor. */
struct loader_facts {
    const char *lib, *platform;
    struct list subdirectories; /* such as "/glibc-hwcaps/x86-64-v3", best first */
    struct list system;
};

#define PROBE "/cudashim-probe"

/* The loader tries each subdirectory of an entry before the entry, so the last answer stands. */
static void read_probe_path(struct loader_facts *facts, const char *list)
{
    for (struct text entry; text_next(&list, ":", &entry);) {
        const char *path = format("%.*s", (int)entry.length, entry.start);
        if (has_prefix(path, PROBE "-plain/"))
            list_add(&facts->subdirectories, path + strlen(PROBE "-plain"));
        if (has_prefix(path, PROBE "-lib/"))
            facts->lib = path + strlen(PROBE "-lib/");
        if (has_prefix(path, PROBE "-platform/"))
            facts->platform = path + strlen(PROBE "-platform/");
    }
}

static void read_system_path(struct loader_facts *facts, const char *list)
{
    size_t count = 0;
    for (struct text entry; text_next(&list, ":", &entry);)
        if (++count % (facts->subdirectories.count + 1) == 0)
            list_add(&facts->system, format("%.*s", (int)entry.length, entry.start));
}

static void read_trace(struct loader_facts *facts, FILE *trace)
{
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, trace) > 0;) {
        char *list = strstr(line, "search path="), *source = list ? strchr(list, '\t') : NULL;
        if (!source)
            continue;
        *source++ = '\0';
        if (strstr(source, "(LD_LIBRARY_PATH)") && !facts->lib)
            read_probe_path(facts, list + strlen("search path="));
        if (strstr(source, "(system search path)") && !facts->system.count)
            read_system_path(facts, list + strlen("search path="));
    }
    free(line);
}

/* No function gives these facts, but the loader prints them as it looks for a library that does
 * not exist. It does that for this command's own file, as for ldd, and runs none of it. */
static void ask_loader(struct loader_facts *facts)
{
    char own[PATH_MAX];
    const char *tunables = getenv("GLIBC_TUNABLES");
    char *variables[] = {"LD_TRACE_LOADED_OBJECTS=1",
                         "LD_DEBUG=libs",
                         "LD_PRELOAD=cudashim-probe",
                         "LD_LIBRARY_PATH=" PROBE "-plain:" PROBE "-lib/$LIB:" PROBE
                         "-platform/$PLATFORM",
                         tunables ? format("GLIBC_TUNABLES=%s", tunables) : NULL,
                         NULL};
    int ends[2];
    if (!realpath("/proc/self/exe", own) || pipe(ends) != 0)
        return;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child;
    int error = posix_spawn(&child, own, &actions, NULL, (char *[]){own, NULL}, variables);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *trace = fdopen(ends[0], "r");
    if (trace) {
        read_trace(facts, trace);
        fclose(trace);
    }
    if (!error)
        waitpid(child, NULL, 0);
}

static const struct loader_facts *loader_facts(void)
{
    static struct loader_facts *facts;
    if (facts)
        return facts;
    ask_loader(CACHED(facts));
    /* An emulator cannot start the child. */
    if (!facts->system.count)
        read_system_path(facts, "/lib/" ARCH_TRIPLET ":/usr/lib/" ARCH_TRIPLET
                                ":/lib64:/usr/lib64:/lib:/usr/lib");
    return facts;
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
    const struct loader_facts *facts = loader_facts();
    const char *tokens[][2] = {
        {"ORIGIN", origin}, {"LIB", facts->lib}, {"PLATFORM", facts->platform}};
    /* A path that fills this is too long to open. */
    char expanded[PATH_MAX + 1];
    size_t used = 0;
    while (*text && used < PATH_MAX) {
        struct text piece = {text, 1};
        size_t taken = 1;
        for (size_t at = 0; *text == '$' && at < sizeof tokens / sizeof *tokens; at++)
            if (tokens[at][1] && token_length(text, tokens[at][0])) {
                piece = text_of(tokens[at][1]);
                taken = token_length(text, tokens[at][0]);
            }
        used += snprintf(expanded + used, sizeof expanded - used, "%.*s", (int)piece.length,
                         piece.start);
        text += taken;
    }
    return format("%.*s", (int)(used < PATH_MAX ? used : PATH_MAX), expanded);
}

static struct directory *directory_at(const char *path)
{
    static struct map *directories;
    void **known = map_place(CACHED(directories), path);
    if (*known)
        return *known;
    struct directory *directory = *known = allocate(sizeof *directory);
    directory->path = path;
    if (access(format("%s/", path), F_OK) != 0)
        return directory;
    const struct list *subdirectories = &loader_facts()->subdirectories;
    FOR_EACH (const char, subdirectory, *subdirectories) {
        char place[PATH_MAX];
        snprintf(place, sizeof place, "%s%s", path, subdirectory);
        if (access(place, F_OK) == 0)
            list_add(&directory->places, format("%s", place));
    }
    list_add(&directory->places, path);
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
    if (!CACHED(directories)->count)
        FOR_EACH (const char, path, loader_facts()->system)
            list_add(directories, directory_at(path));
    return directories;
}

static void note_cached_path(const char *path, void *paths)
{
    list_add(paths, format("%s", path));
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
    struct list all = {0}, *paths = *known = allocate(sizeof *paths);
    loader_cache_each(cache.bytes, cache.size, name, note_cached_path, &all);
    FOR_EACH (const char, subdirectory, loader_facts()->subdirectories)
        FOR_EACH (const char, path, all)
            if (strstr(path, "/glibc-hwcaps/") && has_suffix(directory_of(path), subdirectory))
                list_add(paths, path);
    FOR_EACH (const char, path, all)
        if (!strstr(path, "/glibc-hwcaps/"))
            list_add(paths, path);
    return paths;
}
