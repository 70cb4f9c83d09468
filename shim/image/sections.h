/* The sections of an ELF file. The loader ignores them, so a sound file may have none. */
#pragma once

#include "image/object.h"

struct section {
    const unsigned char *bytes; /* within the file, at any alignment */
    size_t size;
    ElfW(Addr) address; /* at link time */
};

/* The first section of that name, such as ".nv_fatbin", in a file that object_parse found sound.
 * `bytes` is NULL if there is none, or if the file does not hold its contents. */
struct section object_section(const struct object *object, const char *name);
