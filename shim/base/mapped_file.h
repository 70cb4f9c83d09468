#pragma once

#include <stddef.h>

struct mapped_file {
    const unsigned char *bytes;
    size_t size;
};

/* Returned, by address, for a path that leads nowhere. */
extern const char file_missing[];

/* Maps a regular file for reading. Returns what is wrong with it ("is a directory"), or NULL. */
const char *file_map(struct mapped_file *file, const char *path);
void file_unmap(struct mapped_file file);
