/* A runtime holds the names of its errors, and of the driver functions that it looks up. Bindings
 * such as Python's hold only the second kind, and do work on a driver of an earlier major. */
#include "dispatch/runtime_in_memory.h"

#include "base/functions.h"
#include "find/loaded.h"

#include <stdatomic.h>
#include <string.h>

/* A linker keeps a runtime's strings within this distance. A major brings a dozen names or more,
 * and the program around the runtime may hold a few of a later one. */
enum { REACH = 2 << 20, NAMES_OF_A_MAJOR = 5 };

/* A sanitizer would object to a search of the gaps between constants, so this is not memmem. */
__attribute__((no_sanitize("address"))) static int major_among(const char *start, const char *end)
{
    int counts[TABLE_NONE + 1] = {0};
    bool has_errors = false;
    char name[64];
    for (const char *at = start; at + sizeof name < end; at++) {
        if (at[0] != 'c' || at[1] != 'u')
            continue;
        size_t length = 0;
        for (; length < sizeof name - 1 && at[length]; length++)
            name[length] = at[length];
        name[length] = '\0';
        has_errors |= strcmp(name, "cudaErrorInsufficientDriver") == 0;
        enum function function = function_find(name);
        int since = function_is_driver(function) ? function_since(TABLE_DRIVER, function) : 0;
        if (since && since % 1000 == 0)
            counts[table_of_major(since / 1000)]++;
    }
    for (enum table table = LIBRARY_COUNT - 1; has_errors && table > TABLE_DRIVER; table--)
        if (counts[table] >= NAMES_OF_A_MAJOR)
            return table_major(table);
    return 0;
}

struct runtime_in_memory runtime_around(const char *constant)
{
    static _Atomic(const char *) latest_file;
    struct loaded_object loaded;
    const ElfW(Phdr) *segment =
        loaded_around(constant, &loaded) ? loaded_segment_at(&loaded, PT_LOAD, constant) : NULL;
    if (!segment || segment->p_flags & PF_W ||
        atomic_exchange(&latest_file, loaded.object.path) == loaded.object.path)
        return (struct runtime_in_memory){0};
    size_t before = (uintptr_t)constant - (loaded.object.base + segment->p_vaddr),
           after = segment->p_memsz - before;
    return (struct runtime_in_memory){major_among(constant - (before < REACH ? before : REACH),
                                                  constant + (after < REACH ? after : REACH)),
                                      loaded.object.path};
}
