/* Reads through the program headers, as the loader does, so that section headers are not needed. */
#include "cli/elf_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libelf.h>
#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VERSION_INDEXES = 2 * MAX_NEEDED };

static const char damaged[] = "is a truncated or damaged ELF file";

struct reader {
    struct elf_file *file;
    Elf *elf;
    int descriptor;
    const Elf64_Phdr *segments;
    size_t segment_count, file_size, tag_count;
    const Elf64_Dyn *tags;
    const char *strings;
    size_t strings_size;
    uint8_t tables_by_version[VERSION_INDEXES];
};

static void *reject(struct reader *reader, const char *problem)
{
    if (!reader->file->problem)
        reader->file->problem = problem;
    return NULL;
}

static const void *read_at(struct reader *reader, Elf64_Addr address, size_t size, Elf_Type type)
{
    for (size_t at = 0; at < reader->segment_count && size; at++) {
        const Elf64_Phdr *segment = &reader->segments[at];
        size_t within = address - segment->p_vaddr;
        if (segment->p_type != PT_LOAD || within > segment->p_filesz ||
            size > segment->p_filesz - within)
            continue;
        Elf_Data *data =
            elf_getdata_rawchunk(reader->elf, (int64_t)(segment->p_offset + within), size, type);
        /* libelf may answer with an earlier chunk that began at the same place. */
        bool is_sound = data && data->d_size >= size &&
                        (type == ELF_T_BYTE || address % 8 == 0 || type == ELF_T_HALF);
        return is_sound ? data->d_buf : reject(reader, damaged);
    }
    return reject(reader, damaged);
}

static Elf64_Xword tag_value(const struct reader *reader, Elf64_Sxword tag)
{
    for (size_t at = 0; reader->tags && at < reader->tag_count; at++)
        if (reader->tags[at].d_tag == tag)
            return reader->tags[at].d_un.d_val;
    return 0;
}

static const char *string_at(struct reader *reader, size_t offset)
{
    return offset < reader->strings_size ? reader->strings + offset : (reject(reader, damaged), "");
}

static const char *keep_name(struct reader *reader, const char *name)
{
    if (strnlen(name, MAX_NAME + 1) > MAX_NAME)
        reject(reader, "has a library or function name of more than 4096 bytes");
    return format("%.*s", MAX_NAME, name);
}

static void read_names(struct reader *reader)
{
    struct elf_file *file = reader->file;
    const char *rpath = NULL, *runpath = NULL, *soname = NULL;
    for (size_t at = 0; at < reader->tag_count && !file->problem; at++) {
        const Elf64_Dyn *tag = &reader->tags[at];
        if (tag->d_tag == DT_NEEDED)
            list_add(&file->needed, keep_name(reader, string_at(reader, tag->d_un.d_val)));
        else if (tag->d_tag == DT_SONAME)
            soname = string_at(reader, tag->d_un.d_val);
        else if (tag->d_tag == DT_RPATH)
            rpath = string_at(reader, tag->d_un.d_val);
        else if (tag->d_tag == DT_RUNPATH)
            runpath = string_at(reader, tag->d_un.d_val);
        if (file->needed.count > MAX_NEEDED)
            reject(reader, "needs more than 4096 libraries");
    }
    if (strlen(runpath ? runpath : rpath ? rpath : "") > MAX_RUN_PATH)
        reject(reader, "has a run path of more than 65536 bytes");
    file->soname = soname ? keep_name(reader, soname) : NULL;
    file->runpath = runpath && !file->problem ? format("%s", runpath) : NULL;
    file->rpath = rpath && !runpath && !file->problem ? format("%s", rpath) : NULL;
}

static enum table table_of_version(const char *name)
{
    for (enum table table = TABLE_DRIVER + 1; table < TABLE_BASE; table++)
        if (!strcmp(name, table_soname(table)) || !strcmp(name, table_pinned_version(table)))
            return table;
    return strcmp(name, "CUDASHIM_1") == 0 ? TABLE_BASE : TABLE_COUNT;
}

static bool read_record(struct reader *reader, Elf64_Addr address, void *record, size_t size)
{
    const void *bytes = read_at(reader, address, size, ELF_T_BYTE);
    return bytes && memcpy(record, bytes, size);
}

/* Versions that are not CUDA's give TABLE_COUNT, and no version gives TABLE_BASE. */
static void read_versions(struct reader *reader)
{
    for (size_t index = 0; index < VERSION_INDEXES; index++)
        reader->tables_by_version[index] = index <= VER_NDX_GLOBAL ? TABLE_BASE : TABLE_COUNT;
    Elf64_Verneed library = {.vn_next = 1};
    int budget = MAX_NEEDED;
    for (Elf64_Addr at = tag_value(reader, DT_VERNEED);
         at && library.vn_next && budget-- > 0 && read_record(reader, at, &library, sizeof library);
         at += library.vn_next) {
        Elf64_Vernaux version = {.vna_next = 1};
        for (Elf64_Addr aux = at + library.vn_aux;
             version.vna_next && budget-- > 0 && read_record(reader, aux, &version, sizeof version);
             aux += version.vna_next)
            reader->tables_by_version[version.vna_other % VERSION_INDEXES] =
                table_of_version(string_at(reader, version.vna_name));
    }
    if (budget < 0)
        reject(reader, "needs more than 4096 symbol versions");
}

/* No tag gives the number of symbols, but every import that is used has a relocation. */
static size_t highest_symbol(struct reader *reader, Elf64_Sxword table, Elf64_Sxword size,
                             size_t skipped)
{
    size_t count = tag_value(reader, size) / sizeof(Elf64_Rela), highest = 0;
    if (count <= skipped)
        return 0;
    const Elf64_Rela *relocations =
        read_at(reader, tag_value(reader, table) + skipped * sizeof *relocations,
                (count - skipped) * sizeof *relocations, ELF_T_RELA);
    for (size_t at = 0; relocations && at < count - skipped; at++)
        if (ELF64_R_SYM(relocations[at].r_info) > highest)
            highest = ELF64_R_SYM(relocations[at].r_info);
    return highest;
}

static void note_import(struct reader *reader, const char *name, enum table table)
{
    enum function function = function_find(name);
    bool looks_like_driver = strncmp(name, "cu", 2) == 0 && name[2] >= 'A' && name[2] <= 'Z';
    if (table == TABLE_COUNT ||
        (function == FUNCTION_COUNT && table == TABLE_BASE && !looks_like_driver) ||
        strncmp(name, "cudashim_", strlen("cudashim_")) == 0)
        return;
    if (function == FUNCTION_COUNT ? table == TABLE_BASE : function_is_driver(function))
        table = TABLE_DRIVER;
    struct import *import = allocate(sizeof *import);
    *import = (struct import){keep_name(reader, name), function, table};
    list_add(&reader->file->imports, import);
    if (reader->file->imports.count > MAX_CUDA_IMPORTS)
        reject(reader, "uses more than 65536 CUDA functions");
}

/* Returns whether the file imports what NVIDIA's runtime itself does.
 * A weak import needs nothing: the loader lets it be absent. */
static bool read_imports(struct reader *reader)
{
    size_t in_data = highest_symbol(reader, DT_RELA, DT_RELASZ, tag_value(reader, DT_RELACOUNT));
    size_t in_calls = highest_symbol(reader, DT_JMPREL, DT_PLTRELSZ, 0);
    size_t count = 1 + (in_data > in_calls ? in_data : in_calls);
    const Elf64_Sym *symbols =
        read_at(reader, tag_value(reader, DT_SYMTAB), count * sizeof *symbols, ELF_T_SYM);
    Elf64_Addr table = tag_value(reader, DT_VERSYM);
    const Elf64_Half *versions =
        table ? read_at(reader, table, count * sizeof *versions, ELF_T_HALF) : NULL;
    int runtime_signs = 0;
    for (size_t at = 1; at < count && !reader->file->problem; at++) {
        if (symbols[at].st_shndx != SHN_UNDEF || ELF64_ST_BIND(symbols[at].st_info) == STB_WEAK)
            continue;
        const char *name = string_at(reader, symbols[at].st_name);
        runtime_signs +=
            !strcmp(name, "shm_open") || !strcmp(name, "mkfifo") || !strcmp(name, "dlvsym");
        note_import(reader, name,
                    reader->tables_by_version[versions ? versions[at] % VERSION_INDEXES : 0]);
    }
    return runtime_signs == 3;
}

static bool has_kernels(Elf *elf)
{
    size_t names;
    for (Elf_Scn *section = NULL;
         !elf_getshdrstrndx(elf, &names) && (section = elf_nextscn(elf, section));) {
        const Elf64_Shdr *header = elf64_getshdr(section);
        const char *name = header ? elf_strptr(elf, names, header->sh_name) : NULL;
        if (name && strcmp(name, ".nvFatBinSegment") == 0)
            return true;
    }
    return false;
}

/* Read in pieces, not mapped: a library can be larger than the memory that the command should use.
 */
static bool has_text(int descriptor, const char *text)
{
    static char piece[1 << 17];
    size_t overlap = strlen(text);
    ssize_t got = sizeof piece;
    for (off_t at = 0; got == sizeof piece; at += (off_t)(sizeof piece - overlap))
        if ((got = pread(descriptor, piece, sizeof piece, at)) > 0 &&
            memmem(piece, got, text, overlap))
            return true;
    return false;
}

static void read_dynamic(struct reader *reader, const Elf64_Phdr *dynamic)
{
    struct elf_file *file = reader->file;
    size_t room = dynamic->p_filesz / sizeof(Elf64_Dyn);
    reader->tags = read_at(reader, dynamic->p_vaddr, room * sizeof(Elf64_Dyn), ELF_T_DYN);
    while (reader->tags && reader->tag_count < room &&
           reader->tags[reader->tag_count].d_tag != DT_NULL)
        reader->tag_count++;
    size_t size = tag_value(reader, DT_STRSZ);
    reader->strings = read_at(reader, tag_value(reader, DT_STRTAB), size, ELF_T_BYTE);
    if (!reader->strings || reader->strings[size - 1] != '\0') {
        reject(reader, damaged);
        return;
    }
    reader->strings_size = size;
    read_names(reader);
    read_versions(reader);
    bool is_cuda_itself =
        file->soname && (strstr(file->soname, "libcudart") || strstr(file->soname, "libcuda."));
    if (!read_imports(reader) || is_cuda_itself)
        return;
    for (size_t at = 0; at < file->imports.count; at++)
        if (((struct import *)file->imports.items[at])->table != TABLE_DRIVER)
            return;
    file->has_static_runtime =
        has_kernels(reader->elf) || has_text(reader->descriptor, "cudaErrorInsufficientDriver");
}

static void read_elf(struct reader *reader)
{
    struct elf_file *file = reader->file;
    const Elf64_Ehdr *header = elf64_getehdr(reader->elf);
    if (header && header->e_type != ET_EXEC && header->e_type != ET_DYN) {
        file->is_foreign = !reject(reader, "is not a program or a shared library");
        return;
    }
    if (!header || !(reader->segments = elf64_getphdr(reader->elf)) ||
        elf_getphdrnum(reader->elf, &reader->segment_count) ||
        reader->segment_count != header->e_phnum || header->e_phoff % 8) {
        reject(reader, damaged);
        return;
    }
    file->machine = header->e_machine;
    const Elf64_Phdr *dynamic = NULL;
    for (size_t at = 0; at < reader->segment_count; at++) {
        const Elf64_Phdr *segment = &reader->segments[at];
        file->is_program |= segment->p_type == PT_INTERP;
        /* A file of debugging information has the header, and no contents. */
        dynamic = segment->p_type == PT_DYNAMIC && segment->p_filesz ? segment : dynamic;
        if (segment->p_type == PT_LOAD && segment->p_filesz &&
            (segment->p_offset > reader->file_size ||
             segment->p_filesz > reader->file_size - segment->p_offset))
            reject(reader, damaged);
    }
    if (dynamic && !file->problem)
        read_dynamic(reader, dynamic);
}

static void read_file(struct elf_file *file, const struct stat *status)
{
    struct reader reader = {.file = file, .file_size = status->st_size};
    char identity[EI_NIDENT] = "";
    if (!S_ISREG(status->st_mode)) {
        file->is_foreign = !reject(&reader, "is not a regular file");
        return;
    }
    reader.descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (reader.descriptor < 0 || read(reader.descriptor, identity, sizeof identity) < 0)
        file->is_passed_over = !reject(&reader, format("cannot be read: %s", strerror(errno)));
    else if (memcmp(identity, ELFMAG, SELFMAG) != 0)
        file->is_foreign = !reject(&reader, "is not an ELF file");
    else if (identity[EI_CLASS] == ELFCLASS32 || identity[EI_DATA] == ELFDATA2MSB)
        file->is_passed_over = file->is_foreign =
            !reject(&reader, "is not a 64-bit little-endian ELF file");
    else if (!elf_version(EV_CURRENT) ||
             !(reader.elf = elf_begin(reader.descriptor, ELF_C_READ_MMAP, NULL)))
        reject(&reader, damaged);
    else
        read_elf(&reader);
    elf_end(reader.elf);
    if (reader.descriptor >= 0)
        close(reader.descriptor);
}

static void *files;

static int compare_identity(const void *one, const void *other)
{
    return memcmp(one, other, offsetof(struct elf_file, path));
}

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
    struct elf_file key = {.device = status.st_dev, .inode = status.st_ino};
    struct elf_file *file = intern(&files, &key, sizeof key, compare_identity);
    if (!file->path) {
        file->path = without_detours(path);
        read_file(file, &status);
    }
    return file;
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

static void close_file(void *file)
{
    const struct object *object = ((struct elf_file *)file)->object;
    if (object)
        object_unmap_file(object);
}

void elf_files_close(void)
{
    tdestroy(files, close_file);
    files = NULL;
}
