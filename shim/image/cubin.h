/* A cubin is machine code for one GPU architecture, in an ELF file. */
#pragma once

#include "image/fatbin.h"

enum { CUBIN_HEADER_SIZE = 64 };

/* Gives its kind and architecture, from the header alone. False for anything else. */
bool cubin_describe(struct code *code, const void *header);

/* The toolkit that the bytes name, as 13050, or 0. A recent cubin does in a note, and ptxas in its
 * version. */
int toolkit_release_in(const void *bytes, size_t size);
