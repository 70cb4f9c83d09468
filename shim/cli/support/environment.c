#include "cli/support/environment.h"

#include "cli/support/output.h"
#include "cli/support/paths.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static struct list changed;

void set_variable(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        fail("cannot set %s: %s", name, strerror(errno));
    list_add_text_once(&changed, name);
}

const struct list *changed_variables(void)
{
    return &changed;
}

struct list path_entries(const char *variable)
{
    struct list entries = {0};
    const char *value = getenv(variable);
    for (char *rest = value && *value ? format("%s", value) : NULL; rest;)
        list_add(&entries, strsep(&rest, ":"));
    return entries;
}

const char *path_with(struct list entries, size_t index, const char *added)
{
    if (strpbrk(added, ":;"))
        fail("a search path cannot hold a path with a colon or a semicolon: %s", added);
    size_t size = strlen(added) + 2;
    FOR_EACH (const char, piece, entries)
        size += strlen(piece) + 1;
    char *text = allocate(size), *end = text;
    for (size_t at = 0; at <= entries.count; at++)
        end = stpcpy(stpcpy(end, at ? ":" : ""),
                     at == index ? added : entries.items[at - (at > index)]);
    return text;
}

void add_to_path(const char *variable, enum end end, const char *added)
{
    struct list entries = path_entries(variable);
    if (end == AT_END ? !list_has_text(&entries, added)
                      : !entries.count || strcmp(entries.items[0], added) != 0)
        set_variable(variable, path_with(entries, end == AT_END ? entries.count : 0, added));
}

void remove_from_path(const char *variable, const char *removed)
{
    struct list entries = path_entries(variable);
    const char *kept = NULL;
    FOR_EACH (const char, entry, entries)
        if (strcmp(entry, removed) != 0)
            kept = kept ? format("%s:%s", kept, entry) : entry;
    if (list_has_text(&entries, removed))
        set_variable(variable, kept ? kept : "");
}

/* musl's loader ends a program whose preload it cannot relocate, but passes over one that it cannot
 * open, and only glibc's expands $LIB. So where a child might be musl's, a driver or a runtime that
 * must be preloaded takes a detour through that word, if this loader shows that it arrives. */
static const char *hidden_from_musl(const char *path)
{
    static const char detour[] = "/$LIB/../../../..";
    Dl_info libc;
    if (!paths_matching("/lib", "ld-musl-*.so.1").count || !dladdr((void *)dladdr, &libc) ||
        !dlopen(format("%s%s", detour, libc.dli_fname), RTLD_LAZY | RTLD_NOLOAD))
        return path;
    return format("%s%s", detour, path);
}

/* After what is there: a tool may need to come first. LD_PRELOAD takes a blank for a separator. */
void add_preload(const char *path)
{
    if (strchr(path, ' ')) {
        add_to_path("LD_LIBRARY_PATH", AT_END, directory_of(path));
        path = file_name_of(path);
    }
    add_to_path("LD_PRELOAD", AT_END,
                *path == '/' && !strstr(path, "$PLATFORM") ? hidden_from_musl(path) : path);
}
