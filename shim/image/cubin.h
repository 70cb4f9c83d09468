/* A cubin is machine code for one GPU architecture, in an ELF file. */
#pragma once

#include "image/fatbin.h"

enum { CUBIN_HEADER_SIZE = 64 };

/* Gives its kind and architecture, from the header alone. False for anything else. */
bool cubin_describe(struct code *code, const void *header);

/* The toolkit that built it, as 13050, from the note that recent ones leave; or 0. */
int cubin_release(const void *bytes, size_t size);
