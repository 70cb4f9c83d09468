#include "cli/machine/static_runtime.h"

#include "cli/machine/file_strings.h"
#include "image/sections.h"

/* A runtime holds, as strings, the names of its errors, of its own functions, and of the driver
 * functions that it looks up. A linker keeps them within this distance of each other. */
enum { REACH = 2 << 20 };

/* A major brings a dozen names or more to each library. The program around the runtime may name a
 * few of a later one, to look them up. */
enum { NAMES_OF_A_MAJOR = 5 };

static bool has_major(const bool is_named[FUNCTION_COUNT], int major)
{
    int counts[2] = {0};
    for (enum function function = 0; function < FUNCTION_COUNT; function++)
        counts[function_is_driver(function)] +=
            is_named[function] && function_since(TABLE_UNVERSIONED, function) == major * 1000;
    return counts[0] >= NAMES_OF_A_MAJOR && counts[1] >= NAMES_OF_A_MAJOR;
}

static int release_by_names(const bool is_named[FUNCTION_COUNT])
{
    enum table table = LIBRARY_COUNT - 1;
    while (table >= TABLE_FIRST_RUNTIME && !has_major(is_named, table_major(table)))
        table--;
    int release = table_major(table) * 1000;
    for (enum function function = 0; release && function < FUNCTION_COUNT; function++) {
        int since = function_since(TABLE_UNVERSIONED, function);
        if (is_named[function] && since > release && since / 1000 == table_major(table))
            release = since;
    }
    return release;
}

static bool registers_kernels_itself(struct elf_file *file)
{
    FOR_EACH (const struct import, import, file->imports)
        if (import->table != TABLE_DRIVER)
            return false;
    const struct object *object = elf_file_object(file);
    return object && object_section(object, ".nvFatBinSegment").bytes;
}

static void examine(struct elf_file *file)
{
    struct file_span all = constants_of(file);
    /* A static NVRTC holds "cudaErrorInsufficientDriver = 35," too, in the text of a header. */
    off_t at = find_string(file, all, "cudaErrorInsufficientDriver");
    file->has_static_runtime = at >= 0 || registers_kernels_itself(file);
    if (at < 0)
        return;
    bool is_named[FUNCTION_COUNT] = {false};
    find_function_names(file,
                        (struct file_span){at - all.start > REACH ? at - REACH : all.start,
                                           all.end - at > REACH ? at + REACH : all.end},
                        is_named);
    file->static_release = release_by_names(is_named);
}

bool has_static_runtime(struct elf_file *file)
{
    if (file->may_hold_runtime && !file->problem && file->table == TABLE_NONE)
        examine(file);
    file->may_hold_runtime = false;
    return file->has_static_runtime;
}

int static_runtime_release(struct elf_file *file)
{
    return has_static_runtime(file) ? file->static_release : 0;
}
