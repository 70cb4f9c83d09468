#include "image/object.h"

#include "base/machine.h"
#include "base/mapped_file.h"

#include <stdint.h>
#include <string.h>

const char object_damaged[] = "is a truncated or damaged ELF file";

const ElfW(Ehdr) *object_header(const struct object *object)
{
    return (const void *)object->image;
}

static const ElfW(Phdr) *file_segments(const struct object *object, size_t *count)
{
    *count = object_header(object)->e_phnum;
    return (const void *)(object->image + object_header(object)->e_phoff);
}

const ElfW(Phdr) *object_segment(const struct object *object, ElfW(Word) type)
{
    size_t count;
    for (const ElfW(Phdr) *segments = file_segments(object, &count); count--;)
        if (segments[count].p_type == type)
            return &segments[count];
    return NULL;
}

/* Every loaded segment with contents is known to lie within the file. */
static const void *file_bytes(const struct object *object, ElfW(Addr) address, size_t size,
                              size_t alignment)
{
    size_t count;
    for (const ElfW(Phdr) *segment = file_segments(object, &count); count--; segment++) {
        size_t within = address - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && within < segment->p_filesz &&
            size <= segment->p_filesz - within && (segment->p_offset + within) % alignment == 0)
            return object->image + segment->p_offset + within;
    }
    return NULL;
}

const void *object_array(const struct object *object, ElfW(Addr) address, size_t count, size_t size,
                         size_t alignment)
{
    if (!object->image)
        return (const void *)(object->base + address);
    return __builtin_mul_overflow(count, size, &size)
               ? NULL
               : file_bytes(object, address, size, alignment);
}

const ElfW(Dyn) *object_next_tag(const struct object *object, ElfW(Sxword) tag, size_t *position)
{
    for (size_t at = *position; at < object->dynamic_count && object->dynamic[at].d_tag != DT_NULL;
         at++)
        if (object->dynamic[at].d_tag == tag) {
            *position = at + 1;
            return &object->dynamic[at];
        }
    return NULL;
}

ElfW(Xword) object_tag_value(const struct object *object, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *found = object_next_tag(object, tag, &(size_t){0});
    return found ? found->d_un.d_val : 0;
}

/* glibc relocates the addresses of the symbol, string and hash tables in place, where it can. */
static ElfW(Addr) table_address(const struct object *object, ElfW(Sxword) tag)
{
    ElfW(Addr) address = object_tag_value(object, tag);
    return address >= object->base ? address - object->base : address;
}

struct string_table object_strings(const struct object *object)
{
    size_t size = object_tag_value(object, DT_STRSZ);
    const char *bytes = OBJECT_ARRAY(object, char, table_address(object, DT_STRTAB), size);
    return (struct string_table){bytes, bytes && size && bytes[size - 1] == '\0' ? size : 0};
}

static bool string_is(struct string_table strings, size_t offset, const char *wanted)
{
    const char *string = string_table_at(strings, offset);
    return string && *string == *wanted && strcmp(string, wanted) == 0;
}

struct object object_from_link_map(const struct link_map *map)
{
    return (struct object){map->l_name, map->l_addr, map->l_ld, SIZE_MAX, NULL, 0};
}

bool object_holds(const struct object *object, size_t offset, size_t size)
{
    return offset <= object->image_size && size <= object->image_size - offset;
}

static enum object_fault check_header(const struct object *object)
{
    const unsigned char *identity = object->image;
    if (!object_holds(object, 0, SELFMAG) || memcmp(identity, ELFMAG, SELFMAG) != 0)
        return OBJECT_NOT_ELF;
    if (object_holds(object, EI_DATA, 1) &&
        (identity[EI_CLASS] == ELFCLASS32 || identity[EI_DATA] == ELFDATA2MSB))
        return OBJECT_OTHER_FORMAT;
    if (!object_holds(object, 0, sizeof(ElfW(Ehdr))) || identity[EI_CLASS] != ELFCLASS64 ||
        identity[EI_DATA] != ELFDATA2LSB || identity[EI_VERSION] != EV_CURRENT)
        return OBJECT_DAMAGED;
    const ElfW(Ehdr) *header = object_header(object);
    if (header->e_type != ET_EXEC && header->e_type != ET_DYN)
        return OBJECT_OTHER_TYPE;
    bool has_segments = header->e_phnum && header->e_phoff &&
                        header->e_phoff % _Alignof(ElfW(Phdr)) == 0 &&
                        object_holds(object, header->e_phoff, header->e_phnum * sizeof(ElfW(Phdr)));
    return has_segments ? OBJECT_SOUND : OBJECT_DAMAGED;
}

/* Whether the file holds every loaded segment that has at least `least` bytes in it. */
static bool holds_segments(const struct object *object, size_t least)
{
    size_t count;
    for (const ElfW(Phdr) *segment = file_segments(object, &count); count--; segment++)
        if (segment->p_type == PT_LOAD && segment->p_filesz >= least &&
            !object_holds(object, segment->p_offset, segment->p_filesz))
            return false;
    return true;
}

enum object_fault object_parse(struct object *object, const void *image, size_t size)
{
    *object = (struct object){.image = image, .image_size = size};
    enum object_fault fault = check_header(object);
    if (fault)
        return fault;
    /* A file of debugging information keeps the segments, empty and at any offset. */
    if (!holds_segments(object, 1))
        return OBJECT_DAMAGED;
    const ElfW(Phdr) *dynamic = object_segment(object, PT_DYNAMIC);
    if (!dynamic || !dynamic->p_filesz)
        return OBJECT_SOUND;
    size_t count = dynamic->p_filesz / sizeof(ElfW(Dyn));
    object->dynamic = OBJECT_ARRAY(object, ElfW(Dyn), dynamic->p_vaddr, count);
    object->dynamic_count = object->dynamic ? count : 0;
    return object->dynamic ? OBJECT_SOUND : OBJECT_DAMAGED;
}

const char *object_from_image(struct object *object, const void *image, size_t size)
{
    enum object_fault fault = object_parse(object, image, size);
    if (fault == OBJECT_NOT_ELF)
        return size ? "is not an ELF library" : "is an empty file";
    if (size < sizeof(ElfW(Ehdr)))
        return object_damaged;
    if (fault == OBJECT_OTHER_FORMAT || object_header(object)->e_machine != ARCH_MACHINE)
        return "is built for another architecture";
    if (fault == OBJECT_DAMAGED)
        return object_damaged;
    if (object_header(object)->e_type != ET_DYN || !object->dynamic)
        return "is not a shared library";
    /* dlopen maps even an empty segment, and past the file's end the process would die of SIGBUS.
     */
    return holds_segments(object, 0) ? NULL : object_damaged;
}

const char *object_map_file(struct object *object, const char *path)
{
    struct mapped_file file;
    const char *problem = file_map(&file, path);
    if (problem)
        return problem;
    problem = object_from_image(object, file.bytes, file.size);
    object->path = path;
    if (problem)
        file_unmap(file);
    return problem;
}

void object_unmap_file(const struct object *object)
{
    file_unmap((struct mapped_file){object->image, object->image_size});
}

const char *object_string(const struct object *object, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *found = object_next_tag(object, tag, &(size_t){0});
    return found ? string_table_at(object_strings(object), found->d_un.d_val) : NULL;
}

bool object_has_soname(const struct object *object, const char *soname)
{
    const char *own = object_string(object, DT_SONAME);
    return own && strcmp(own, soname) == 0;
}

bool object_needs_library(const struct object *object, const char *soname)
{
    struct string_table strings = object_strings(object);
    size_t position = 0;
    for (const ElfW(Dyn) *needed; (needed = object_next_tag(object, DT_NEEDED, &position));)
        if (string_is(strings, needed->d_un.d_val, soname))
            return true;
    return false;
}

/* The linker names a library that has no SONAME as it was given: by its path, or by -l. */
bool object_needs_object(const struct object *object, const struct object *library)
{
    const char *soname = object_string(library, DT_SONAME), *slash = strrchr(library->path, '/');
    if (soname)
        return object_needs_library(object, soname);
    return object_needs_library(object, library->path) ||
           (slash && object_needs_library(object, slash + 1));
}

/* Version records are chained by offsets, and 0 ends a chain. */
static ElfW(Addr) follow(ElfW(Addr) address, ElfW(Word) step)
{
    return step ? address + step : 0;
}

static const ElfW(Vernaux) *end_walk(struct version_walk *walk, const char *problem)
{
    walk->problem = problem;
    return NULL;
}

/* There is a chain of libraries, and from each a chain of versions. */
const ElfW(Vernaux) *object_next_needed_version(const struct object *object,
                                                struct version_walk *walk)
{
    if (!walk->next_version) {
        ElfW(Addr) at = walk->count ? walk->next_library : object_tag_value(object, DT_VERNEED);
        if (!at)
            return NULL;
        const ElfW(Verneed) *library = OBJECT_ARRAY(object, ElfW(Verneed), at, 1);
        if (!library)
            return end_walk(walk, object_damaged);
        walk->next_version = at + library->vn_aux;
        walk->next_library = follow(at, library->vn_next);
    }
    if (++walk->count > OBJECT_MAX_VERSIONS)
        return end_walk(walk, "needs more than 4096 symbol versions");
    const ElfW(Vernaux) *version = OBJECT_ARRAY(object, ElfW(Vernaux), walk->next_version, 1);
    if (!version)
        return end_walk(walk, object_damaged);
    walk->next_version = follow(walk->next_version, version->vna_next);
    return version;
}

bool object_needs_version(const struct object *object, const char *version)
{
    struct string_table strings = object_strings(object);
    struct version_walk walk = {0};
    for (const ElfW(Vernaux) *needed; (needed = object_next_needed_version(object, &walk));)
        if (string_is(strings, needed->vna_name, version))
            return true;
    return false;
}

bool object_defines_version(const struct object *object, const char *version)
{
    ElfW(Addr) at = object_tag_value(object, DT_VERDEF);
    if (!at)
        return false;
    struct string_table strings = object_strings(object);
    for (int count = 0; at && count < OBJECT_MAX_VERSIONS; count++) {
        const ElfW(Verdef) *definition = OBJECT_ARRAY(object, ElfW(Verdef), at, 1);
        if (!definition)
            return false;
        const ElfW(Verdaux) *name = OBJECT_ARRAY(object, ElfW(Verdaux), at + definition->vd_aux, 1);
        if (name && string_is(strings, name->vda_name, version))
            return true;
        at = follow(at, definition->vd_next);
    }
    return false;
}

static bool symbol_defines(const ElfW(Sym) *symbol, struct string_table strings, const char *name)
{
    return symbol->st_shndx != SHN_UNDEF && string_is(strings, symbol->st_name, name);
}

const ElfW(Sym) *object_symbol_at(const struct object *object, size_t index)
{
    ElfW(Addr) address = table_address(object, DT_SYMTAB) + index * sizeof(ElfW(Sym));
    return OBJECT_ARRAY(object, ElfW(Sym), address, 1);
}

static const ElfW(Sym) *symbol_if_named(const struct object *object, size_t index, const char *name)
{
    const ElfW(Sym) *symbol = object_symbol_at(object, index);
    return symbol && symbol_defines(symbol, object_strings(object), name) ? symbol : NULL;
}

static const ElfW(Sym) *search_gnu_hash(const struct object *object, ElfW(Addr) table,
                                        const char *name)
{
    const struct header {
        uint32_t buckets, first_symbol, bloom_words, bloom_shift;
    } *header = OBJECT_ARRAY(object, struct header, table, 1);
    if (!header || !header->buckets)
        return NULL;
    uint32_t hash = 5381;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (unsigned char)*at;

    ElfW(Addr) buckets = table + sizeof *header + header->bloom_words * sizeof(ElfW(Addr));
    ElfW(Addr) chain = buckets + header->buckets * sizeof hash - header->first_symbol * sizeof hash;
    const uint32_t *first =
        OBJECT_ARRAY(object, uint32_t, buckets + hash % header->buckets * sizeof hash, 1);
    for (size_t index = first ? *first : 0; index; index++) {
        const uint32_t *link = OBJECT_ARRAY(object, uint32_t, chain + index * sizeof hash, 1);
        const ElfW(Sym) *symbol = NULL;
        if (link && (*link | 1) == (hash | 1))
            symbol = symbol_if_named(object, index, name);
        if (symbol || !link || *link & 1)
            return symbol;
    }
    return NULL;
}

/* Few objects have only the old table, so its symbol count is all that is used. */
static const ElfW(Sym) *search_in_order(const struct object *object, ElfW(Addr) table,
                                        const char *name)
{
    const uint32_t *counts = OBJECT_ARRAY(object, uint32_t, table, 2);
    const ElfW(Sym) *symbols =
        counts ? OBJECT_ARRAY(object, ElfW(Sym), table_address(object, DT_SYMTAB), counts[1])
               : NULL;
    struct string_table strings = object_strings(object);
    for (size_t index = 1; symbols && index < counts[1]; index++)
        if (symbol_defines(&symbols[index], strings, name))
            return &symbols[index];
    return NULL;
}

const ElfW(Sym) *object_symbol(const struct object *object, const char *name)
{
    ElfW(Addr) table = table_address(object, DT_GNU_HASH);
    if (table)
        return search_gnu_hash(object, table, name);
    table = table_address(object, DT_HASH);
    return table ? search_in_order(object, table, name) : NULL;
}

void *object_address(const struct object *object, const char *name)
{
    const ElfW(Sym) *symbol = object_symbol(object, name);
    return symbol ? (void *)(object->base + symbol->st_value) : NULL;
}
