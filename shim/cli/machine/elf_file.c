#include "cli/machine/elf_file.h"

#include "base/machine.h"
#include "image/identify.h"
#include "image/imports.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* DF_1_PIE, which older headers lack. */
enum { FLAG_PIE = 0x08000000 };

/* Here a function that returns a string returns the file's problem, or NULL. */

static const char *keep_name(const char *name, const char **kept)
{
    if (!name)
        return object_damaged;
    if (strnlen(name, MAX_NAME + 1) > MAX_NAME)
        return "has a library or function name of more than 4096 bytes";
    *kept = format("%s", name);
    return NULL;
}

static const char *read_needed(struct elf_file *file, const struct object *object,
                               struct string_table strings)
{
    size_t position = 0;
    for (const ElfW(Dyn) *needed; (needed = object_next_tag(object, DT_NEEDED, &position));) {
        const char *name, *problem = keep_name(string_table_at(strings, needed->d_un.d_val), &name);
        if (problem)
            return problem;
        if (file->needed.count == MAX_NEEDED)
            return "needs more than 4096 libraries";
        list_add(&file->needed, name);
    }
    return NULL;
}

static bool has_tag(const struct object *object, ElfW(Sxword) tag)
{
    return object_next_tag(object, tag, &(size_t){0});
}

/* The loader ignores the RPATH of a file that has a RUNPATH. */
static const char *read_run_path(struct elf_file *file, const struct object *object)
{
    ElfW(Sxword) tag = has_tag(object, DT_RUNPATH) ? DT_RUNPATH : DT_RPATH;
    const char *path = object_string(object, tag);
    if (!path)
        return has_tag(object, tag) ? object_damaged : NULL;
    if (strlen(path) > MAX_RUN_PATH)
        return "has a run path of more than 65536 bytes";
    *(tag == DT_RUNPATH ? &file->runpath : &file->rpath) = format("%s", path);
    return NULL;
}

static const char *read_names(struct elf_file *file, const struct object *object)
{
    struct string_table strings = object_strings(object);
    const char *problem = strings.size ? read_needed(file, object, strings) : object_damaged;
    if (!problem && has_tag(object, DT_SONAME))
        problem = keep_name(object_string(object, DT_SONAME), &file->soname);
    return problem ? problem : read_run_path(file, object);
}

/* Versions that are not CUDA's give TABLE_COUNT, and no version gives TABLE_UNVERSIONED. */
static enum table table_of_version(const char *name)
{
    if (!name || strcmp(name, "CUDASHIM_1") == 0)
        return TABLE_UNVERSIONED;
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (!strcmp(name, table_soname(table)) || !strcmp(name, table_pinned_version(table)))
            return table;
    return TABLE_COUNT;
}

/* NVIDIA's runtime imports all of these, and few programs do. */
static const char *const runtime_signs[] = {"shm_open", "mkfifo", "dlvsym"};
enum { RUNTIME_SIGNS = sizeof runtime_signs / sizeof *runtime_signs };

struct import_reading {
    struct elf_file *file;
    int signs_seen;
};

static const char *note_import(const struct imported_symbol *symbol, void *context)
{
    struct import_reading *reading = context;
    const char *name = symbol->name;
    /* The loader lets a weak import be absent. */
    if (symbol->is_weak)
        return NULL;
    for (int sign = 0; sign < RUNTIME_SIGNS; sign++)
        reading->signs_seen += strcmp(name, runtime_signs[sign]) == 0;
    enum table table = table_of_version(symbol->version);
    if (table == TABLE_COUNT || strncmp(name, "cudashim_", strlen("cudashim_")) == 0)
        return NULL;
    enum function function = function_find(name);
    if (function == FUNCTION_COUNT && table == TABLE_UNVERSIONED) {
        bool looks_like_driver = strncmp(name, "cu", 2) == 0 && name[2] >= 'A' && name[2] <= 'Z';
        if (!looks_like_driver)
            return NULL;
        table = TABLE_DRIVER;
    } else if (function != FUNCTION_COUNT && function_is_driver(function)) {
        table = TABLE_DRIVER;
    }

    if (reading->file->imports.count == MAX_CUDA_IMPORTS)
        return "uses more than 65536 CUDA functions";
    struct import *import = NEW(struct import, "", function, table);
    list_add(&reading->file->imports, import);
    return keep_name(name, &import->name);
}

static const char *read_object(struct elf_file *file, const struct object *object)
{
    const ElfW(Phdr) *interpreter = object_segment(object, PT_INTERP);
    if (interpreter && interpreter->p_filesz <= PATH_MAX &&
        object_holds(object, interpreter->p_offset, interpreter->p_filesz))
        file->interpreter =
            format("%.*s", (int)interpreter->p_filesz, object->image + interpreter->p_offset);
    ElfW(Xword) flags = object_tag_value(object, DT_FLAGS_1);
    bool is_executable = object_header(object)->e_type == ET_EXEC || flags & FLAG_PIE;
    file->machine = object_header(object)->e_machine;
    file->is_program = is_executable || (interpreter && !has_tag(object, DT_SONAME));
    file->skips_system_directories = flags & DF_1_NODEFLIB;
    file->may_hold_runtime = is_executable && !interpreter;
    if (!object->dynamic)
        return NULL;
    file->is_shim = object_is_shim(object);
    file->table = object_table(object);
    struct import_reading reading = {file, 0};
    const char *problem = read_names(file, object);
    if (!problem)
        problem = object_each_import(object, note_import, &reading);
    file->may_hold_runtime |= reading.signs_seen == RUNTIME_SIGNS;
    return problem;
}

static const char *refuse(struct elf_file *file, enum object_fault fault)
{
    static const char *const problems[] = {
        [OBJECT_NOT_ELF] = "is not an ELF file",
        [OBJECT_OTHER_FORMAT] = "is not a 64-bit little-endian ELF file",
        [OBJECT_OTHER_TYPE] = "is not a program or a shared library",
        [OBJECT_DAMAGED] = object_damaged,
    };
    file->is_foreign = fault != OBJECT_DAMAGED;
    file->is_passed_over = fault == OBJECT_OTHER_FORMAT;
    return problems[fault];
}

static const char *cannot_read(struct elf_file *file)
{
    file->is_passed_over = true;
    return format("cannot be read: %s", strerror(errno));
}

static const char *read_descriptor(struct elf_file *file, int descriptor, size_t size)
{
    /* Most files in a directory are not ELF, and their start tells that sooner than a mapping. */
    struct object object;
    ElfW(Ehdr) start;
    ssize_t got = read(descriptor, &start, sizeof start);
    if (got < 0)
        return cannot_read(file);
    enum object_fault fault = object_parse(&object, &start, got);
    if (fault != OBJECT_SOUND && fault != OBJECT_DAMAGED)
        return refuse(file, fault);

    void *image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (image == MAP_FAILED)
        return cannot_read(file);
    fault = object_parse(&object, image, size);
    const char *problem = fault ? refuse(file, fault) : read_object(file, &object);
    munmap(image, size);
    return problem;
}

static const char *read_file(struct elf_file *file, const struct stat *status)
{
    if (!S_ISREG(status->st_mode)) {
        file->is_foreign = true;
        return "is not a regular file";
    }
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(file);
    const char *problem = read_descriptor(file, descriptor, status->st_size);
    close(descriptor);
    return problem;
}

static struct index files; /* by device and inode */
static struct list all_files;

/* $ORIGIN/../.. makes paths that are hard to read. */
static const char *without_detours(const char *path)
{
    const char *name = strrchr(path, '/');
    char directory[PATH_MAX];
    if (strstr(path, "/../") && realpath(format("%.*s/", (int)(name - path), path), directory))
        return format("%s%s", directory, name);
    return format("%s", path);
}

struct elf_file *elf_file_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    struct key key = {{status.st_dev, status.st_ino}};
    struct elf_file *file = index_find(&files, key);
    if (!file) {
        list_add(&all_files, file = NEW(struct elf_file, .table = TABLE_NONE));
        index_add(&files, &file->by_identity, key);
        file->path = without_detours(path);
        file->problem = read_file(file, &status);
    }
    return file;
}

struct elf_file *plain_file_at(const char *path)
{
    return NEW(struct elf_file, .path = path, .is_plain = true, .machine = ARCH_MACHINE,
               .table = TABLE_NONE);
}

const struct object *elf_file_object(struct elf_file *file)
{
    if (!file->object) {
        file->object = allocate(sizeof *file->object);
        if (object_map_file(file->object, file->path))
            *file->object = (struct object){0};
    }
    return file->object->image ? file->object : NULL;
}

bool elf_file_exports(struct elf_file *file, const char *name)
{
    const struct object *object = elf_file_object(file);
    return object && object_symbol(object, name);
}

void elf_files_close(void)
{
    FOR_EACH (struct elf_file, file, all_files) {
        if (file->object)
            object_unmap_file(file->object);
        index_remove(&files, &file->by_identity);
    }
    all_files = (struct list){0};
}
