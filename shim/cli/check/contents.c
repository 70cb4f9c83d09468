#include "cli/check/contents.h"

#include "base/mapped_file.h"
#include "cli/machine/file_strings.h"
#include "cli/machine/static_runtime.h"
#include "cli/support/names.h"
#include "image/imports.h"
#include "image/sections.h"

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
    reading->loads_images |= strstr(symbol->name, "ModuleLoad") ||
                             strstr(symbol->name, "LibraryLoad") ||
                             has_prefix(symbol->name, "cuLinkAdd");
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

static bool imports(const struct contents *contents, const char *function)
{
    FOR_EACH (const struct library_import, import, contents->imports)
        if (strstr(import->name, function))
            return true;
    return false;
}

static void add_compiler_name(const char *found, bool is_whole, void *names)
{
    if (is_whole && (has_prefix(found, "nvrtcGet") || has_prefix(found, "nvvmCompile") ||
                     has_prefix(found, "nvJitLinkCreate")))
        list_add(names, format("%s", found));
}

/* A file that looks up every function of NVRTC and of nvJitLink is a table of bindings, or makes
 * its own machine code. Only one that lacks the second is taken to hand PTX to the driver. */
static void read_compilers(struct contents *contents, struct elf_file *file, bool calls_dlsym)
{
    struct list names = {0};
    if (calls_dlsym)
        each_occurrence(file, constants_of(file), "nv", add_compiler_name, &names);
    bool links = imports(contents, "nvJitLinkCreate") || list_has_text(&names, "nvJitLinkCreate");
    contents->calls_compiler[COMPILER_JITLINK] = links;
    contents->calls_compiler[COMPILER_NVRTC] =
        imports(contents, "nvrtcGetPTX") || (!links && list_has_text(&names, "nvrtcGetPTX"));
    /* A module that compiles through another package holds a name such as "bindings.nvrtc". */
    if (contents->is_extension && find_string(file, constants_of(file), ".nvrtc") >= 0)
        contents->calls_compiler[COMPILER_NVRTC] = contents->uses_binding = true;
    contents->calls_compiler[COMPILER_NVVM] =
        imports(contents, "nvvmCompileProgram") || list_has_text(&names, "nvvmCompileProgram");
    contents->takes_cubins =
        imports(contents, "nvrtcGetCUBIN") || list_has_text(&names, "nvrtcGetCUBIN");
    contents->takes_only_ptx =
        imports(contents, "nvrtcGetPTX") && !contents->takes_cubins && !links;
    contents->opens_cuda |=
        contents->calls_compiler[COMPILER_NVRTC] || contents->calls_compiler[COMPILER_NVVM];
}

/* One of NVIDIA's libraries does without the others, but not without its own parts. The driver is
 * judged elsewhere, and programs ask NVML only for what they can do without. */
static void add_library_name(const char *found, bool is_whole, void *context)
{
    struct contents *contents = context;
    const struct nvidia_library *library =
        is_whole && is_soname(found) ? nvidia_library_named(found) : NULL;
    if (library && table_named(found) != TABLE_DRIVER && strcmp(library->stem, "nvidia-ml") != 0 &&
        (!contents->is_nvidias || library == contents->library))
        list_add_text_once(&contents->library_names, format("%s", found));
}

/* A name has no blank, and its string holds nothing else. */
static void read_image_names(struct contents *contents, const struct object *object)
{
    struct section constants = object_section(object, ".rodata");
    const char *text = (const char *)constants.bytes, *end = text + constants.size;
    for (size_t length; text < end && (length = strnlen(text, end - text)) < (size_t)(end - text);
         text += length + 1)
        if (length < NAME_MAX && is_image_name(text) && !strpbrk(text, " %\n"))
            list_add_text_once(&contents->image_names, format("%s", text));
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
    if (reading.calls_dlopen && (!contents->is_nvidias || opens_own_parts(file->soname)))
        each_occurrence(file, constants_of(file), "lib", add_library_name, contents);
    if (contents->is_nvidias)
        return;
    if (reading.calls_dlsym && !has_static_runtime(file))
        read_function_names(contents, file);
    /* The shim holds the name of every runtime, and does without each. */
    if (contents->embeds_shim)
        contents->library_names = (struct list){0};
    if (reading.loads_images || contents->opens_cuda || has_static_runtime(file)) {
        read_text_images(&contents->kernels, file);
        if (file->is_program)
            read_image_names(contents, object);
    }
    read_compilers(contents, file, reading.calls_dlsym && uses_cuda(file));
}

struct contents *contents_of(struct elf_file *file)
{
    static struct map *known;
    void **place = map_place(CACHED(known), file->path);
    if (*place)
        return *place;
    struct contents *contents = *place = NEW(struct contents, .opened_runtime = TABLE_NONE);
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
    int major = static_runtime_release(file) / 1000;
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
