/* A cubin is machine code for one GPU architecture, in an ELF file. */
#pragma once

#include "image/fatbin.h"

enum { CUBIN_HEADER_SIZE = 64 };

/* Gives its kind and architecture, from the header alone. False for anything else. */
bool cubin_describe(struct code *code, const void *header);
