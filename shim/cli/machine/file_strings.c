#include "cli/machine/file_strings.h"

#include "base/mapped_file.h"
#include "image/sections.h"

#include <ctype.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Pieces overlap by more than any text that is looked for. */
enum { PIECE = 1 << 17, OVERLAP = 128 };

struct file_span constants_of(const struct elf_file *file)
{
    struct mapped_file mapped;
    struct object object;
    struct file_span extent = {0};
    if (!file_map(&mapped, file->path) && !object_parse(&object, mapped.bytes, mapped.size)) {
        struct section constants = object_section(&object, ".rodata");
        extent.start = constants.bytes ? constants.bytes - mapped.bytes : 0;
        extent.end = extent.start + (off_t)(constants.bytes ? constants.size : mapped.size);
    }
    file_unmap(mapped);
    return extent;
}

/* Visits pieces from the last, until the visitor finds something. Returns its offset, or -1. */
static off_t each_piece(const struct elf_file *file, struct file_span extent,
                        const char *(*visit)(const char *piece, size_t size, void *context),
                        void *context)
{
    static char piece[PIECE + OVERLAP + 1];
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    off_t found = -1;
    for (off_t at = extent.end; descriptor >= 0 && at > extent.start && found < 0;) {
        at = at - extent.start > PIECE ? at - PIECE : extent.start;
        size_t left = extent.end - at;
        ssize_t got = pread(descriptor, piece, left < PIECE + OVERLAP ? left : PIECE + OVERLAP, at);
        piece[got > 0 ? got : 0] = '\0';
        const char *place = got > 0 ? visit(piece, got, context) : NULL;
        found = place ? at + (place - piece) : -1;
    }
    if (descriptor >= 0)
        close(descriptor);
    return found;
}

static const char *look_for_text(const char *piece, size_t size, void *text)
{
    return memmem(piece, size, text, strlen(text));
}

off_t find_text(const struct elf_file *file, struct file_span extent, const char *text)
{
    return each_piece(file, extent, look_for_text, (void *)text);
}

static const char *look_for_string(const char *piece, size_t size, void *text)
{
    return memmem(piece, size, text, strlen(text) + 1);
}

off_t find_string(const struct elf_file *file, struct file_span extent, const char *text)
{
    return each_piece(file, extent, look_for_string, (void *)text);
}

struct text_search {
    const char *text;
    void (*visit)(const char *found, bool is_whole, void *context);
    void *context;
};

static const char *visit_occurrences(const char *piece, size_t size, void *context)
{
    const struct text_search *search = context;
    const char *end = piece + size;
    for (const char *at = piece;
         (at = memmem(at, end - at, search->text, strlen(search->text))) && at < piece + PIECE;
         at++) {
        /* A linker may store a name as the end of a longer string, but not of a longer name. */
        bool starts_word = at == piece || (!isalnum((unsigned char)at[-1]) && at[-1] != '_');
        search->visit(at, starts_word && strnlen(at, OVERLAP) < OVERLAP, search->context);
    }
    return NULL;
}

void each_occurrence(const struct elf_file *file, struct file_span extent, const char *text,
                     void (*visit)(const char *found, bool is_whole, void *context), void *context)
{
    each_piece(file, extent, visit_occurrences, &(struct text_search){text, visit, context});
}

static const char *copy_piece(const char *piece, size_t size, void *copy)
{
    memcpy(copy, piece, size);
    return piece;
}

const char *text_at(const struct elf_file *file, off_t offset)
{
    char *text = allocate(OVERLAP + 1);
    each_piece(file, (struct file_span){offset, offset + OVERLAP}, copy_piece, text);
    return text;
}

static void mark_function(const char *found, bool is_whole, void *is_named)
{
    enum function function = is_whole ? function_find(found) : FUNCTION_COUNT;
    if (function != FUNCTION_COUNT)
        ((bool *)is_named)[function] = true;
}

void find_function_names(const struct elf_file *file, struct file_span extent,
                         bool is_named[FUNCTION_COUNT])
{
    each_occurrence(file, extent, "cu", mark_function, is_named);
}
