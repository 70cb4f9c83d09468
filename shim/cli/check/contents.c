#include "cli/check/contents.h"

#include "base/mapped_file.h"
#include "cli/machine/file_strings.h"
#include "cli/machine/static_runtime.h"
#include "cli/support/names.h"
#include "image/imports.h"

#include <limits.h>
#include <stdlib.h>

struct contents_reading {
    struct contents *contents;
    bool calls_dlsym;
};

static const char *note_import(const struct imported_symbol *symbol, void *context)
{
    struct contents_reading *reading = context;
    const char *version = symbol->version;
    reading->calls_dlsym |= strcmp(symbol->name, "dlsym") == 0;
    reading->contents->was_linked_to_shim |= version && has_prefix(version, "CUDASHIM_");
    const struct nvidia_library *library = version ? nvidia_library_named(version) : NULL;
    if (!library)
        library = nvidia_library_of_function(symbol->name);
    if (!library || !library->prefix || symbol->is_weak ||
        reading->contents->imports.count == MAX_CUDA_IMPORTS)
        return NULL;
    struct library_import *import =
        NEW(struct library_import, format("%.*s", MAX_NAME, symbol->name),
            version && *version ? format("%.*s", MAX_NAME, version) : NULL, library);
    list_add(&reading->contents->imports, import);
    return NULL;
}

/* PTX has the version of the toolkit that made it, and the newest is last. */
static enum table runtime_of_toolkit(const struct kernel_images *kernels)
{
    const struct list *targets = &kernels->targets;
    const struct target *last = targets->count ? targets->items[targets->count - 1] : NULL;
    return last && last->ptx_version
               ? table_of_major(driver_of_ptx_version(last->ptx_version) / 1000)
               : TABLE_NONE;
}

/* A file with the names of most functions is a binding or a table of hooks, not a user of each. */
static void read_function_names(struct contents *contents, struct elf_file *file)
{
    enum { MOST_OF_A_USER = 100 };
    bool is_named[FUNCTION_COUNT] = {false};
    struct file_span constants = constants_of(file);
    find_function_names(file, constants, is_named);
    FOR_EACH (const struct import, import, file->imports)
        if (import->function != FUNCTION_COUNT)
            is_named[import->function] = false;
    size_t count = 0, of_runtime = 0;
    for (enum function function = 0; function < FUNCTION_COUNT; function++) {
        count += is_named[function];
        of_runtime += is_named[function] && !function_is_driver(function);
    }
    contents->embeds_shim =
        count > MOST_OF_A_USER && find_text(file, constants, "CUDASHIM_FALLBACK") >= 0;
    contents->repairs_kernels =
        contents->embeds_shim && find_text(file, constants, "CUDASHIM_JITLINK") >= 0;
    bool binds_runtime = is_named[F_cudaLaunchKernel] || of_runtime > MOST_OF_A_USER;
    if (binds_runtime && !file->imports.count && !contents->embeds_shim)
        contents->opened_runtime = runtime_of_toolkit(&contents->kernels);
    contents->opens_cuda = is_named[F_cuInit] || contents->opened_runtime != TABLE_NONE;
    for (enum function function = 0; count <= MOST_OF_A_USER && function < FUNCTION_COUNT;
         function++)
        if (is_named[function])
            list_add(&contents->looked_up, function_name(function));
}

static bool is_extension(const struct elf_file *file, const struct object *object)
{
    const char *name = file_name_of(file->path);
    return has_suffix(name, ".so") &&
           object_symbol(object, format("PyInit_%.*s", (int)strcspn(name, "."), name));
}

static void read_contents(struct contents *contents, struct elf_file *file,
                          const struct object *object)
{
    contents->library = file->soname ? nvidia_library_named(file->soname) : NULL;
    contents->is_nvidias = contents->library || file->table != TABLE_NONE;
    contents->is_extension = is_extension(file, object);
    if (!contents->library)
        contents->library = nvidia_library_by_exports(object);
    struct contents_reading reading = {contents, false};
    if (object->dynamic)
        object_each_import(object, note_import, &reading);
    if (file->table != TABLE_NONE || file->is_shim)
        return;
    contents->kernels = read_kernel_images(object);
    if (reading.calls_dlsym && !contents->is_nvidias && !has_static_runtime(file))
        read_function_names(contents, file);
}

const struct contents *contents_of(struct elf_file *file)
{
    static struct map *known;
    void **contents = map_place(CACHED(known), file->path);
    if (*contents)
        return *contents;
    *contents = allocate(sizeof(struct contents));
    ((struct contents *)*contents)->opened_runtime = TABLE_NONE;
    struct mapped_file mapped = {0};
    struct object object;
    if (!file->problem && !file_map(&mapped, file->path) &&
        !object_parse(&object, mapped.bytes, mapped.size))
        read_contents(*contents, file, &object);
    file_unmap(mapped);
    return *contents;
}

bool uses_cuda(struct elf_file *file)
{
    FOR_EACH (const char, name, file->needed)
        if (nvidia_library_named(name))
            return true;
    const struct contents *contents = contents_of(file);
    return file->imports.count || contents->is_nvidias || contents->kernels.targets.count ||
           contents->opens_cuda || has_static_runtime(file);
}

/* Every working library needs libc. */
bool is_link_stub(struct elf_file *file)
{
    char real[PATH_MAX];
    return contents_of(file)->is_nvidias && !file->needed.count &&
           (file->table == TABLE_DRIVER || (realpath(file->path, real) && strstr(real, "/stubs/")));
}
