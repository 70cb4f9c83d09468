#include "image/object.h"

#include "base/mapped_file.h"
#include "entries/arch/arch.h"

#include <stdint.h>
#include <string.h>

static const ElfW(Phdr) *file_segments(const struct object *object, size_t *count)
{
    const ElfW(Ehdr) *header = (const void *)object->image;
    *count = header->e_phnum;
    return (const void *)(object->image + header->e_phoff);
}

/* The memory at a link-time address, or NULL if a file does not hold `size` aligned bytes there. */
static const void *read_bytes(const struct object *object, ElfW(Addr) address, size_t size,
                              size_t alignment)
{
    if (!object->image)
        return (const void *)(object->base + address);
    size_t count;
    for (const ElfW(Phdr) *segment = file_segments(object, &count); count--; segment++) {
        size_t within = address - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && within <= segment->p_filesz &&
            size <= segment->p_filesz - within && (segment->p_offset + within) % alignment == 0)
            return object->image + segment->p_offset + within;
    }
    return NULL;
}

#define READ(object, type, address, count)                                                         \
    ((const type *)read_bytes(object, address, (count) * sizeof(type), _Alignof(type)))

static const ElfW(Dyn) *find_tag(const struct object *object, ElfW(Sxword) tag, size_t *next)
{
    for (; *next < object->dynamic_count && object->dynamic[*next].d_tag != DT_NULL; ++*next)
        if (object->dynamic[*next].d_tag == tag)
            return &object->dynamic[(*next)++];
    return NULL;
}

static ElfW(Xword) tag_value(const struct object *object, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *found = find_tag(object, tag, &(size_t){0});
    return found ? found->d_un.d_val : 0;
}

/* glibc relocates the addresses of the symbol, string and hash tables in place, where it can. */
static ElfW(Addr) table_address(const struct object *object, ElfW(Sxword) tag)
{
    ElfW(Addr) address = tag_value(object, tag);
    return address >= object->base ? address - object->base : address;
}

static const char *string_at(const struct object *object, size_t offset)
{
    size_t size = tag_value(object, DT_STRSZ);
    const char *strings = READ(object, char, table_address(object, DT_STRTAB), size);
    return strings && offset < size && strings[size - 1] == '\0' ? strings + offset : NULL;
}

static bool string_is(const struct object *object, size_t offset, const char *wanted)
{
    const char *string = string_at(object, offset);
    return string && strcmp(string, wanted) == 0;
}

struct object object_from_link_map(const struct link_map *map)
{
    return (struct object){map->l_name, map->l_addr, map->l_ld, SIZE_MAX, NULL, 0};
}

const char *object_from_image(struct object *object, const void *image, size_t size)
{
    static const char damaged[] = "is a truncated or damaged ELF file";
    *object = (struct object){.image = image, .image_size = size};
    const ElfW(Ehdr) *header = image;
    if (size < SELFMAG || memcmp(image, ELFMAG, SELFMAG) != 0)
        return size ? "is not an ELF library" : "is an empty file";
    if (size < sizeof *header)
        return damaged;
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != ARCH_MACHINE)
        return "is built for another architecture";
    if (header->e_phoff > size || header->e_phoff % _Alignof(ElfW(Phdr)) != 0 ||
        header->e_phnum * sizeof(ElfW(Phdr)) > size - header->e_phoff)
        return damaged;

    /* dlopen would map a truncated file, and the process would die of SIGBUS. */
    size_t count;
    const ElfW(Phdr) *dynamic = NULL;
    for (const ElfW(Phdr) *segment = file_segments(object, &count); count--; segment++) {
        if (segment->p_type == PT_DYNAMIC)
            dynamic = segment;
        else if (segment->p_type == PT_LOAD &&
                 (segment->p_offset > size || segment->p_filesz > size - segment->p_offset))
            return damaged;
    }
    if (header->e_type != ET_DYN || !dynamic)
        return "is not a shared library";
    object->dynamic_count = dynamic->p_filesz / sizeof(ElfW(Dyn));
    object->dynamic = READ(object, ElfW(Dyn), dynamic->p_vaddr, object->dynamic_count);
    return object->dynamic ? NULL : damaged;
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
    const ElfW(Dyn) *found = find_tag(object, tag, &(size_t){0});
    return found ? string_at(object, found->d_un.d_val) : NULL;
}

bool object_has_soname(const struct object *object, const char *soname)
{
    return string_is(object, tag_value(object, DT_SONAME), soname);
}

bool object_needs_library(const struct object *object, const char *soname)
{
    size_t next = 0;
    for (const ElfW(Dyn) *needed; (needed = find_tag(object, DT_NEEDED, &next));)
        if (string_is(object, needed->d_un.d_val, soname))
            return true;
    return false;
}

/* Version records are chained by offsets that only go forward; 0 ends a chain. */
static ElfW(Addr) follow(ElfW(Addr) address, ElfW(Word) step)
{
    return step && address + step > address ? address + step : 0;
}

bool object_needs_version(const struct object *object, const char *version)
{
    const ElfW(Verneed) *file;
    const ElfW(Vernaux) *need;
    for (ElfW(Addr) at = tag_value(object, DT_VERNEED);
         at && (file = READ(object, ElfW(Verneed), at, 1)); at = follow(at, file->vn_next))
        for (ElfW(Addr) aux = follow(at, file->vn_aux);
             aux && (need = READ(object, ElfW(Vernaux), aux, 1)); aux = follow(aux, need->vna_next))
            if (string_is(object, need->vna_name, version))
                return true;
    return false;
}

bool object_defines_version(const struct object *object, const char *version)
{
    const ElfW(Verdef) *definition;
    for (ElfW(Addr) at = tag_value(object, DT_VERDEF);
         at && (definition = READ(object, ElfW(Verdef), at, 1));
         at = follow(at, definition->vd_next)) {
        const ElfW(Verdaux) *name = READ(object, ElfW(Verdaux), at + definition->vd_aux, 1);
        if (name && string_is(object, name->vda_name, version))
            return true;
    }
    return false;
}

static const ElfW(Sym) *symbol_if_named(const struct object *object, size_t index, const char *name)
{
    ElfW(Addr) address = table_address(object, DT_SYMTAB) + index * sizeof(ElfW(Sym));
    const ElfW(Sym) *symbol = READ(object, ElfW(Sym), address, 1);
    bool found =
        symbol && symbol->st_shndx != SHN_UNDEF && string_is(object, symbol->st_name, name);
    return found ? symbol : NULL;
}

static const ElfW(Sym) *search_gnu_hash(const struct object *object, ElfW(Addr) table,
                                        const char *name)
{
    const struct header {
        uint32_t buckets, first_symbol, bloom_words, bloom_shift;
    } *header = READ(object, struct header, table, 1);
    if (!header || !header->buckets)
        return NULL;
    uint32_t hash = 5381;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (unsigned char)*at;

    ElfW(Addr) buckets = table + sizeof *header + header->bloom_words * sizeof(ElfW(Addr));
    ElfW(Addr) chain = buckets + header->buckets * sizeof hash - header->first_symbol * sizeof hash;
    const uint32_t *first =
        READ(object, uint32_t, buckets + hash % header->buckets * sizeof hash, 1);
    for (size_t index = first ? *first : 0; index; index++) {
        const uint32_t *link = READ(object, uint32_t, chain + index * sizeof hash, 1);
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
    const uint32_t *counts = READ(object, uint32_t, table, 2);
    if (!counts || !READ(object, ElfW(Sym), table_address(object, DT_SYMTAB), counts[1]))
        return NULL;
    const ElfW(Sym) *symbol = NULL;
    for (size_t index = 1; index < counts[1] && !symbol; index++)
        symbol = symbol_if_named(object, index, name);
    return symbol;
}

const ElfW(Sym) *object_symbol(const struct object *object, const char *name)
{
    ElfW(Addr) table = table_address(object, DT_GNU_HASH);
    if (table)
        return search_gnu_hash(object, table, name);
    table = table_address(object, DT_HASH);
    return table ? search_in_order(object, table, name) : NULL;
}
