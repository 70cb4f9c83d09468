#include "image/ptx_lower.h"

#include "image/fit.h"
#include "image/ptx_guards.h"

#include <stdlib.h>

enum { FIRST_PTX_WITH_VOLATILE_LOCALS = 91 };

#define ADDRESS "%%cudashim_address"

static const char *find_in(struct text text, const char *part)
{
    return memmem(text.start, text.length, part, strlen(part));
}

/* PTX 9.1 allows `.volatile` on local memory, and nvcc writes that for a volatile local variable.
 * Every version allows it on a generic address, so these two do the same:
 *
 *     @%p1 ld.volatile.local.f32 %f4, [%rd4+8];
 *     { .reg .u64 a; mov.u64 a, %rd4; add.u64 a, a, 0+8; cvta.local.u64 a, a;
 *       @%p1 ld.volatile.f32 %f4, [a]; }
 *
 * It would not do to drop `.volatile`. After `volatile float t = a * b`, ptxas would then fuse
 * `t + c` into one operation, which rounds differently. */
static bool write_volatile_local(FILE *out, const struct ptx_instruction *access)
{
    bool is_load = text_starts(access->opcode, "ld.");
    struct text address = access->operands[is_load], whole = access->whole;
    const char *space = find_in(access->opcode, ".local.");
    /* A form such as `array[4]` is left for the driver to refuse. */
    if (!(is_load || text_starts(access->opcode, "st.")) || !space ||
        !find_in(access->opcode, ".volatile.") || !text_starts(address, "["))
        return false;
    size_t after_base = 1;
    struct text base = ptx_next_token(address.start, address.length, &after_base);
    const char *offset = address.start + after_base, *bracket = address.start + address.length - 1;
    if (offset > bracket)
        return false;
    fprintf(out,
            "{ .reg .u64 " ADDRESS "; mov.u64 " ADDRESS ", %.*s; add.u64 " ADDRESS ", " ADDRESS
            ", 0%.*s; cvta.local.u64 " ADDRESS ", " ADDRESS "; %.*s%.*s[" ADDRESS "%.*s }",
            TEXT_PARTS(base), TEXT_PARTS(text_between(offset, bracket)),
            TEXT_PARTS(text_between(whole.start, space)),
            TEXT_PARTS(text_between(space + strlen(".local"), address.start)),
            TEXT_PARTS(text_between(bracket, whole.start + whole.length)));
    return true;
}

static void write_lowered(struct guarding *guarding, const struct ptx_header *header,
                          const char *text, size_t size)
{
    FILE *out = guarding->out;
    int version = ptx_version_of_driver(guarding->driver);
    struct text digits = header->version_digits;
    const char *copied = digits.start + digits.length;
    fprintf(out, "%.*s%d.%d", TEXT_PARTS(text_between(text, digits.start)), version / 10,
            version % 10);
    struct ptx_instruction next;
    for (size_t at = header->size; ptx_next_instruction(text, size, &at, &next);) {
        fwrite(copied, 1, next.whole.start - copied, out);
        bool is_written =
            (version < FIRST_PTX_WITH_VOLATILE_LOCALS && write_volatile_local(out, &next)) ||
            ptx_write_guarded(guarding, &next);
        copied = is_written ? text + at : next.whole.start;
    }
    fwrite(copied, 1, text + size - copied, out);
}

bool ptx_lower(const char *text, size_t size, int driver, struct buffer *out)
{
    struct ptx_header header;
    struct guarding *guarding = calloc(1, sizeof *guarding);
    FILE *stream = guarding && ptx_read_header(&header, text, size)
                       ? open_memstream((char **)&out->bytes, &out->size)
                       : NULL;
    bool is_written = stream;
    if (stream) {
        guarding->out = stream;
        guarding->driver = driver;
        write_lowered(guarding, &header, text, strnlen(text, size));
        is_written = !ferror(stream);
        is_written = fclose(stream) == 0 && is_written && out->bytes;
    }
    free(guarding);
    return is_written;
}
