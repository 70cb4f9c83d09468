#include "image/sections.h"

#include <string.h>

/* Copied, because nothing makes a tool align the table. */
static ElfW(Shdr) header_at(const struct object *object, size_t index)
{
    ElfW(Shdr) header;
    memcpy(&header, object->image + object_header(object)->e_shoff + index * sizeof header,
           sizeof header);
    return header;
}

static struct section contents_of(const struct object *object, ElfW(Shdr) header)
{
    if (header.sh_type == SHT_NOBITS || !object_holds(object, header.sh_offset, header.sh_size))
        return (struct section){0};
    return (struct section){object->image + header.sh_offset, header.sh_size, header.sh_addr};
}

struct section object_section(const struct object *object, const char *name)
{
    const ElfW(Ehdr) *file = object_header(object);
    if (!file->e_shoff || !object_holds(object, file->e_shoff, sizeof(ElfW(Shdr))))
        return (struct section){0};
    /* Numbers too large for the file's header are in the first section's. */
    ElfW(Shdr) first = header_at(object, 0);
    size_t count = file->e_shnum ? file->e_shnum : first.sh_size;
    size_t names_index = file->e_shstrndx == SHN_XINDEX ? first.sh_link : file->e_shstrndx;
    if (count > (object->image_size - file->e_shoff) / sizeof first || names_index >= count)
        return (struct section){0};

    struct section names = contents_of(object, header_at(object, names_index));
    size_t name_size = strlen(name) + 1;
    for (size_t index = 1; index < count; index++) {
        ElfW(Shdr) header = header_at(object, index);
        if (names.bytes && header.sh_name + name_size <= names.size &&
            memcmp(names.bytes + header.sh_name, name, name_size) == 0)
            return contents_of(object, header);
    }
    return (struct section){0};
}
