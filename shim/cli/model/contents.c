#include "cli/model/contents.h"

#include "base/mapped_file.h"
#include "cli/machine/file_strings.h"
#include "cli/machine/static_runtime.h"
#include "cli/support/names.h"
#include "image/identify.h"
#include "image/imports.h"

struct contents_reading {
    struct contents *contents;
    bool calls_dlsym, calls_dlopen, loads_images;
};

static const char *note_import(const struct imported_symbol *symbol, void *context)
{
    struct contents_reading *reading = context;
    const char *version = symbol->version;
    reading->calls_dlsym |= strcmp(symbol->name, "dlsym") == 0;
    reading->calls_dlopen |= strcmp(symbol->name, "dlopen") == 0;
    /* GCC's OpenMP keeps its kernels as the text of PTX, and registers that with libgomp. */
    reading->loads_images |=
        has_prefix(symbol->name, "GOMP_offload_register") || strstr(symbol->name, "ModuleLoad") ||
        strstr(symbol->name, "LibraryLoad") || has_prefix(symbol->name, "cuLinkAdd");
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

/* The calls that go to an embedded shim are no imports, so only its own strings tell of it. */
static void read_embedded_shim(struct contents *contents, struct elf_file *file)
{
    struct file_span constants = constants_of(file);
    contents->embeds_shim = find_string(file, constants, "CUDASHIM_JITLINK") >= 0;
    off_t at = contents->embeds_shim ? find_text(file, constants, EMBEDDED_MAJOR_MARK) : -1;
    long major = at < 0 ? 0 : strtol(text_at(file, at) + strlen(EMBEDDED_MAJOR_MARK), NULL, 10);
    contents->embedded_runtime = major > 0 && major < 100 ? table_of_major((int)major) : TABLE_NONE;
}

static bool is_extension(const struct elf_file *file, const struct object *object)
{
    const char *name = file_name_of(file->path);
    return has_suffix(name, ".so") &&
           object_symbol(object, format("PyInit_%.*s", (int)strcspn(name, "."), name));
}

static bool imports(const struct contents *contents, const char *function)
{
    FOR_EACH (const struct library_import, import, contents->imports)
        if (strstr(import->name, function))
            return true;
    return false;
}

/* The driver is judged elsewhere. NVIDIA's libraries do without one another, but not without their
 * own parts, such as libcudnn_ops. */
static void add_library_name(const char *found, bool is_whole, void *context)
{
    struct contents *contents = context;
    const struct nvidia_library *library =
        is_whole && is_soname(found) ? nvidia_library_named(found) : NULL;
    if (library && table_named(found) != TABLE_DRIVER &&
        (!contents->is_nvidias || library == contents->library))
        list_add_text_once(&contents->library_names, format("%s", found));
}

static void read_contents(struct contents *contents, struct elf_file *file,
                          const struct object *object)
{
    contents->library = file->soname ? nvidia_library_named(file->soname) : NULL;
    contents->is_nvidias = contents->library || file->table != TABLE_NONE;
    contents->is_extension = is_extension(file, object);
    if (!contents->library)
        contents->library = nvidia_library_by_exports(object);
    struct contents_reading reading = {.contents = contents};
    if (object->dynamic)
        object_each_import(object, note_import, &reading);
    if (file->table != TABLE_NONE || file->is_shim)
        return;
    contents->kernels = read_kernel_images(object);
    if (reading.calls_dlsym && !contents->is_nvidias && !has_static_runtime(file) &&
        find_string(file, constants_of(file), "cuInit") >= 0) {
        contents->opens_cuda = true;
        read_embedded_shim(contents, file);
    }
    /* The shim holds the name of every runtime, and does without each. */
    if (reading.calls_dlopen && !contents->embeds_shim &&
        (!contents->is_nvidias || opens_own_parts(file->soname)))
        each_occurrence(file, constants_of(file), "lib", add_library_name, contents);
    if (contents->is_nvidias)
        return;
    if (reading.loads_images || contents->opens_cuda || has_static_runtime(file))
        read_text_images(&contents->kernels, file);
    contents->takes_only_ptx = imports(contents, "nvrtcGetPTX") &&
                               !imports(contents, "nvrtcGetCUBIN") &&
                               !imports(contents, "nvJitLinkCreate");
    contents->opens_cuda |=
        contents->kernels.groups.count || contents->kernels.has_bitcode || contents->takes_only_ptx;
}

struct contents *contents_of(struct elf_file *file)
{
    static struct map *known;
    void **place = map_place(CACHED(known), file->path);
    if (*place)
        return *place;
    struct contents *contents = *place = NEW(struct contents, .embedded_runtime = TABLE_NONE);
    struct mapped_file mapped = {0};
    struct object object;
    if (file->problem || file_map(&mapped, file->path))
        return contents;
    if (file->is_plain)
        contents->opens_cuda = contents->is_image = read_image_file(&contents->kernels, mapped);
    else if (!object_parse(&object, mapped.bytes, mapped.size))
        read_contents(contents, file, &object);
    file_unmap(mapped);
    return contents;
}

bool can_be_retargeted(struct elf_file *file, const char *targets)
{
    bool has_ptx = false;
    FOR_EACH (const struct target, target, contents_of(file)->kernels.targets)
        has_ptx |= target->ptx_version != 0;
    return !contents_of(file)->is_nvidias &&
           (targets ? strstr(targets, "compute_") != NULL : has_ptx);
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

int runtime_major_of(struct elf_file *file)
{
    int major = has_static_runtime(file) ? static_runtime_release(file) / 1000
                                         : table_major(contents_of(file)->embedded_runtime);
    FOR_EACH (const struct import, import, file->imports)
        major = major ? major : table_major(import->table);
    return major;
}

/* Every working library needs libc. */
bool is_link_stub(struct elf_file *file)
{
    return contents_of(file)->is_nvidias && !file->needed.count &&
           (file->table == TABLE_DRIVER ||
            (real_path(file->path) && strstr(real_path(file->path), "/stubs/")));
}
