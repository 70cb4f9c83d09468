/* A runtime holds the names of its errors, and of the driver functions that it looks up. Bindings
 * such as Python's hold only the second kind, and do work on a driver of an earlier major. */
#include "dispatch/runtime_in_memory.h"

#include "base/functions.h"
#include "find/fork_gate.h"

#include <link.h>
#include <stdatomic.h>
#include <string.h>

/* A linker keeps a runtime's strings within this distance. A major brings a dozen names or more,
 * and the program around the runtime may hold a few of a later one. */
enum { REACH = 2 << 20, NAMES_OF_A_MAJOR = 5 };

struct constants {
    const char *inside, *start, *end, *file;
};

static int find_constants(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct constants *found = context;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        size_t before = (uintptr_t)found->inside - (object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type != PT_LOAD || segment->p_flags & PF_W || before >= segment->p_filesz)
            continue;
        size_t after = segment->p_filesz - before;
        found->start = found->inside - (before < REACH ? before : REACH);
        found->end = found->inside + (after < REACH ? after : REACH);
        found->file = object->dlpi_name;
        return 1;
    }
    return 0;
}

/* A sanitizer would object to a search of the gaps between constants, so this is not memmem. */
__attribute__((no_sanitize("address"))) static int major_among(struct constants constants)
{
    int counts[TABLE_NONE + 1] = {0};
    bool has_errors = false;
    char name[64];
    for (const char *at = constants.start; at + sizeof name < constants.end; at++) {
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
    struct constants constants = {.inside = constant};
    bool has_entered = fork_gate_enter();
    if (!fork_may_have_stranded_locks())
        dl_iterate_phdr(find_constants, &constants);
    fork_gate_leave(has_entered);
    if (!constants.file || atomic_exchange(&latest_file, constants.file) == constants.file)
        return (struct runtime_in_memory){0};
    return (struct runtime_in_memory){major_among(constants), constants.file};
}
