#include "image/fatbin_writer.h"

#include "image/fatbin_layout.h"

#include <elf.h>
#include <string.h>

bool fatbin_begin(struct buffer *out)
{
    struct fatbin_header header = {FATBIN_MAGIC, 1, sizeof header, 0};
    return buffer_append(out, &header, sizeof header);
}

void fatbin_end(struct buffer *out, size_t start)
{
    struct fatbin_header *header = (void *)(out->bytes + start);
    header->entries_size = out->size - start - sizeof *header;
}

/* The rest of a header holds options and names, and the driver crashes on PTX that has none. */
static void *add_entry(struct buffer *out, const void *header, size_t header_size, size_t size)
{
    size_t start = out->size;
    unsigned char *payload =
        buffer_append(out, header, header_size) ? buffer_grow(out, size) : NULL;
    if (!payload)
        return NULL;
    struct entry_header *entry = (void *)(out->bytes + start);
    entry->header_size = payload - (unsigned char *)entry;
    entry->payload_size = out->size - start - entry->header_size;
    entry->flags &= ~(uint64_t)(FLAG_LZ4 | FLAG_ZSTD);
    entry->compressed_size = entry->unpacked_size = 0;
    return payload;
}

static uint64_t flags_for(struct architecture architecture)
{
    return (architecture.suffix == 'a' ? FLAG_SUFFIX_A : 0) |
           (architecture.suffix == 'f' ? FLAG_SUFFIX_F : 0) |
           (architecture.number >= 100 ? FLAG_SM_100_AND_LATER : 0);
}

bool fatbin_add_like(struct buffer *out, const struct code *code, const void *bytes)
{
    size_t start = out->size;
    unsigned char *payload = add_entry(out, code->header, code->header_size, code->size + 1);
    if (!payload)
        return false;
    *(char *)mempcpy(payload, bytes, code->size) = 0;
    struct entry_header *entry = (void *)(out->bytes + start);
    if (code->kind == CODE_PTX) {
        entry->major = code->ptx_version / 10;
        entry->minor = code->ptx_version % 10;
        entry->architecture = code->architecture.number;
        entry->flags &= ~(uint64_t)(FLAG_SUFFIX_A | FLAG_SUFFIX_F | FLAG_SM_100_AND_LATER);
        entry->flags |= flags_for(code->architecture);
    }
    return true;
}

bool fatbin_add_as_stored(struct buffer *out, const struct code *code)
{
    struct entry_header entry;
    memcpy(&entry, code->header, sizeof entry);
    size_t start = out->size;
    if (!buffer_append(out, code->header, entry.header_size + entry.payload_size))
        return false;
    /* The buffer may have added padding, which must be part of the entry. */
    ((struct entry_header *)(out->bytes + start))->payload_size =
        out->size - start - entry.header_size;
    return true;
}

bool fatbin_add_cubin(struct buffer *out, struct architecture architecture, struct buffer cubin)
{
    struct entry_header entry = {
        .kind = CODE_CUBIN,
        .version = ENTRY_VERSION,
        .major = 1,
        .minor = cubin.size > EI_ABIVERSION ? cubin.bytes[EI_ABIVERSION] : 0,
        .architecture = architecture.number,
        .flags = FLAGS_LINUX_64_BIT | flags_for(architecture),
    };
    void *payload = add_entry(out, &entry, sizeof entry, cubin.size);
    return payload && memcpy(payload, cubin.bytes, cubin.size);
}
