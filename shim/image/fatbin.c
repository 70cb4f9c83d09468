#include "image/fatbin.h"

#include "base/readable.h"
#include "image/fatbin_layout.h"

#include <string.h>

struct entry_walk {
    uintptr_t *known_page; /* NULL where all of the memory is known to be readable */
    bool (*visit)(const struct code *code, void *context);
    void *context;
};

enum progress { STEP_ON, STEP_STOPPED, STEP_DAMAGED };

static bool may_read(const struct entry_walk *walk, const void *bytes, size_t size)
{
    return !walk->known_page || memory_is_readable_near(walk->known_page, bytes, size);
}

static void describe(struct code *code, const struct entry_header *entry)
{
    bool is_a = entry->flags & FLAG_SUFFIX_A, is_f = entry->flags & FLAG_SUFFIX_F;
    code->kind = entry->kind;
    code->architecture.number = (int)(entry->architecture & UINT16_MAX);
    code->architecture.suffix = (char)(is_a ? 'a' : is_f ? 'f' : 0);
    code->ptx_version = entry->kind == CODE_PTX ? entry->major * 10 + entry->minor : 0;
}

static enum progress offer(const struct entry_walk *walk, const struct code *code)
{
    return walk->visit && walk->visit(code, walk->context) ? STEP_STOPPED : STEP_ON;
}

/* A member's header has no size, but the next one says that it starts where this member ends. */
static size_t find_member(const struct code *group, size_t from, size_t offset,
                          struct entry_header *member)
{
    for (size_t at = from; at + sizeof *member <= group->header_size; at += ENTRY_ALIGNMENT) {
        memcpy(member, group->header + at, sizeof *member);
        if (member->version == ENTRY_VERSION && member->header_size == offset)
            return at;
    }
    return group->header_size;
}

static enum progress walk_group(const struct entry_walk *walk, const struct code *group,
                                size_t details)
{
    struct group_header members;
    if (details + sizeof members > group->header_size)
        return STEP_DAMAGED;
    memcpy(&members, group->header + details, sizeof members);

    struct entry_header member;
    struct code code = *group;
    code.is_grouped = true;
    size_t at = find_member(group, details + sizeof members, 0, &member);
    for (uint32_t index = 0; index < members.count; index++) {
        if (at == group->header_size || member.payload_size > group->unpacked_size - code.offset)
            return STEP_DAMAGED;
        describe(&code, &member);
        code.size = member.payload_size;
        size_t next = find_member(group, at + sizeof member, code.offset + code.size, &member);
        code.header = group->header + at;
        code.header_size = next - at;
        if (offer(walk, &code) == STEP_STOPPED)
            return STEP_STOPPED;
        code.offset += code.size;
        at = next;
    }
    return STEP_ON;
}

/* Moves *at past the entry. */
static enum progress walk_entry(const struct entry_walk *walk, struct fatbin fatbin, size_t *at)
{
    struct entry_header entry;
    const unsigned char *header = fatbin.bytes + *at;
    size_t left = fatbin.size - *at;
    if (left < sizeof entry || !may_read(walk, header, sizeof entry))
        return STEP_DAMAGED;
    memcpy(&entry, header, sizeof entry);
    if (entry.header_size < sizeof entry || entry.header_size > left ||
        entry.payload_size > left - entry.header_size || !may_read(walk, header, entry.header_size))
        return STEP_DAMAGED;
    *at += entry.header_size + entry.payload_size;

    struct code code = {.header = header, .header_size = entry.header_size};
    describe(&code, &entry);
    code.compression = entry.flags & FLAG_ZSTD  ? COMPRESSION_ZSTD
                       : entry.flags & FLAG_LZ4 ? COMPRESSION_LZ4
                                                : COMPRESSION_NONE;
    code.stored = header + entry.header_size;
    code.stored_size = code.compression ? entry.compressed_size : entry.payload_size;
    code.size = code.unpacked_size = code.compression ? entry.unpacked_size : entry.payload_size;
    if (code.stored_size > entry.payload_size)
        return STEP_DAMAGED;
    return entry.kind == ENTRY_GROUP ? walk_group(walk, &code, entry.details_offset)
                                     : offer(walk, &code);
}

static enum progress walk_entries(const struct entry_walk *walk, struct fatbin fatbin)
{
    struct fatbin_header header;
    memcpy(&header, fatbin.bytes, sizeof header);
    enum progress step = STEP_ON;
    for (size_t at = header.header_size; at < fatbin.size && step == STEP_ON;)
        step = walk_entry(walk, fatbin, &at);
    return step;
}

static bool open_checked(struct fatbin *fatbin, const void *bytes, size_t available,
                         const struct entry_walk *walk)
{
    struct fatbin_header header;
    if (available < sizeof header || !may_read(walk, bytes, sizeof header))
        return false;
    memcpy(&header, bytes, sizeof header);
    if (header.magic != FATBIN_MAGIC || header.header_size < sizeof header ||
        header.header_size > available || header.entries_size > available - header.header_size)
        return false;
    *fatbin = (struct fatbin){bytes, header.header_size + header.entries_size};
    return walk_entries(walk, *fatbin) == STEP_ON;
}

bool fatbin_open(struct fatbin *fatbin, const void *bytes, size_t available)
{
    return open_checked(fatbin, bytes, available, &(struct entry_walk){0});
}

bool fatbin_open_unsized(struct fatbin *fatbin, const void *bytes)
{
    return open_checked(fatbin, bytes, UINTPTR_MAX - (uintptr_t)bytes,
                        &(struct entry_walk){.known_page = &(uintptr_t){0}});
}

bool fatbin_each_code(struct fatbin fatbin, bool (*visit)(const struct code *code, void *context),
                      void *context)
{
    return walk_entries(&(struct entry_walk){.visit = visit, .context = context}, fatbin) ==
           STEP_STOPPED;
}

struct text code_ptxas_options(const struct code *code)
{
    struct entry_header entry;
    struct options_header options;
    if (code->kind != CODE_PTX || !code->header)
        return text_of(NULL);
    memcpy(&entry, code->header, sizeof entry);
    if (!entry.details_offset)
        return text_of(NULL);
    if (entry.details_offset + sizeof options > code->header_size)
        return (struct text){0};
    memcpy(&options, code->header + entry.details_offset, sizeof options);
    if ((size_t)options.offset + options.length > code->header_size)
        return (struct text){0};
    return (struct text){(const char *)code->header + options.offset, options.length};
}
