/* The bytes of a fat binary, all little-endian. */
#pragma once

#include <stdint.h>

#define FATBIN_MAGIC 0xba55ed50U

struct fatbin_header {
    uint32_t magic;
    uint16_t version, header_size;
    uint64_t entries_size;
};

enum { ENTRY_GROUP = 0x100, ENTRY_VERSION = 0x101, ENTRY_ALIGNMENT = 8 };

enum {
    FLAGS_LINUX_64_BIT = 0x11,
    FLAG_LZ4 = 0x2000,
    FLAG_ZSTD = 0x8000,
    FLAG_SUFFIX_A = 0x100000,
    FLAG_SUFFIX_F = 0x200000,
    FLAG_SM_100_AND_LATER = 0x1000000,
};

/* The payload follows at header_size. A group has a group_header there, and then the header of each
 * member, whose header_size is instead where it starts in the group's unpacked payload. */
struct entry_header {
    uint16_t kind, version;
    uint32_t header_size;
    uint64_t payload_size;
    uint32_t compressed_size;
    uint32_t details_offset; /* of a group_header, or of the options_header of PTX */
    uint16_t minor, major;
    uint32_t architecture;
    uint32_t name_offset, name_length;
    uint64_t flags, reserved, unpacked_size;
};

/* The offset is from the start of the entry. */
struct options_header {
    uint32_t offset, length;
};

struct group_header {
    uint32_t count, size;
};

_Static_assert(sizeof(struct entry_header) == 64, "as nvcc writes it");
