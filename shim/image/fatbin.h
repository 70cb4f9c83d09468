/* Fat binaries: the containers in which nvcc stores kernels, once for each GPU architecture.
 * NVIDIA does not document the format; fatbin_layout.h has the fields. Nothing here decompresses.
 */
#pragma once

#include "base/text.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A file may hold other kinds, which only newer tools read. */
enum code_kind { CODE_PTX = 1, CODE_CUBIN = 2, CODE_LTO = 8 };
enum compression { COMPRESSION_NONE, COMPRESSION_LZ4, COMPRESSION_ZSTD };

/* sm_90a is {90, 'a'}. The suffix is 'a' (that GPU alone), 'f' (its family) or 0. */
struct architecture {
    int number;
    char suffix;
};

/* One entry: the kernels of a source file, for one architecture. */
struct code {
    enum code_kind kind;
    struct architecture architecture;
    int ptx_version; /* 95 for 9.5; for PTX only */
    enum compression compression;
    bool is_grouped; /* compressed together with other entries, by nvcc --concat */

    const unsigned char *stored; /* as it lies in the fat binary */
    size_t stored_size;
    size_t unpacked_size; /* of all that `stored` holds */
    size_t offset, size;  /* of this entry, within that */

    const unsigned char *header;
    size_t header_size;
};

struct fatbin {
    const unsigned char *bytes; /* at any alignment */
    size_t size;
};

/* Whether a sound fat binary starts at `bytes` and ends within `available`. */
bool fatbin_open(struct fatbin *fatbin, const void *bytes, size_t available);

/* The same where no size is known. Each header is read only once it is known to be readable. */
bool fatbin_open_unsized(struct fatbin *fatbin, const void *bytes);

/* Visits each entry of an opened fat binary until the visitor returns true, and returns that. */
bool fatbin_each_code(struct fatbin fatbin, bool (*visit)(const struct code *code, void *context),
                      void *context);

/* What nvcc would have told ptxas, such as " --fmad false -maxrregcount=48 ". It is empty for
 * machine code, and its start is NULL if the header is damaged. */
struct text code_ptxas_options(const struct code *code);

/* What nvcc's host code registers. A file has them in its section .nvFatBinSegment. */
enum { WRAPPER_MAGIC = 0x466243b1, WRAPPER_PLAIN = 1, WRAPPER_LINKED = 2 };
struct fatbin_wrapper {
    uint32_t magic, version;
    const void *fatbin;
    /* WRAPPER_LINKED (nvcc -rdc): the fat binary has only machine code, and these, up to a NULL,
     * are the fat binaries that it was linked from. */
    const void *const *inputs;
};
