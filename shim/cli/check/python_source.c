#include "cli/check/python_source.h"

#include "base/mapped_file.h"
#include "cli/support/names.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
static const char stem_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+";

struct reader {
    struct python_source *source;
    const char *path;
    bool is_certain;
};

static bool take_word(const char **at, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*at, word, length) != 0 || isalnum((unsigned char)(*at)[length]) ||
        (*at)[length] == '_')
        return false;
    *at += length + strspn(*at + length, " \t");
    return true;
}

static void add_import(const struct reader *reader, const char *name)
{
    struct python_import *import = allocate(sizeof *import);
    for (; *name == '.'; name++)
        import->directory = directory_of(import->directory ? import->directory : reader->path);
    import->name = name;
    import->is_certain = reader->is_certain;
    list_add(&reader->source->imports, import);
}

/* "a, b as c", which brackets or a backslash may spread over lines. */
static void read_names(const struct reader *reader, const char *at, const char *prefix)
{
    const char *ends = *at == '(' ? ")" : "\n;#";
    for (bool is_alias = false; *at && !strchr(ends, *at);) {
        int length = (int)strspn(at, name_characters);
        bool is_as = length == 2 && has_prefix(at, "as");
        if ((length || *at == '*') && !is_as && !is_alias)
            add_import(reader, format("%s%.*s", prefix, length, at));
        is_alias = length ? is_as : is_alias;
        at += length        ? (size_t)length
              : *at == '#'  ? strcspn(at, "\n")
              : *at == '\\' ? 1 + strspn(at + 1, "\r\n")
                            : 1;
    }
}

static void read_statement(const struct reader *reader, const char *at)
{
    const char *prefix = "";
    if (take_word(&at, "from")) {
        int length = (int)strspn(at, name_characters);
        prefix = format("%.*s%s", length, at, length && at[length - 1] == '.' ? "" : ".");
        at += length + strspn(at + length, " \t");
    }
    if (!take_word(&at, "import"))
        return;
    read_names(reader, at, prefix);
}

/* Whether the block that the line starts is left out when the module is imported. */
static bool starts_dormant_block(const char *line, size_t length)
{
    if (take_word(&line, "def") || take_word(&line, "class") || take_word(&line, "async"))
        return true;
    return has_prefix(line, "if ") &&
           (memmem(line, length, "TYPE_CHECKING", 13) || memmem(line, length, "__main__", 8));
}

/* The end of the line, or of the last line of a string in triple quotes that starts in it. */
static const char *end_of_line(const char *at)
{
    while (*(at += strcspn(at, "\n#\"'")) && *at != '\n') {
        char quotes[] = {*at, *at, *at, '\0'};
        if (*at == '#')
            return at + strcspn(at, "\n");
        if (has_prefix(at, quotes)) {
            const char *end = strstr(at + 3, quotes);
            at = end ? end + 3 : at + strlen(at);
            continue;
        }
        for (at++; *at && *at != '\n' && *at != *quotes; at++)
            at += *at == '\\' && at[1];
        at += *at == *quotes;
    }
    return at;
}

struct line {
    const char *start, *end; /* `start` is past the indent */
    size_t indent;
};

/* Passes over blank lines and comments. The first call takes {.end = text}. */
static bool next_line(struct line *line)
{
    do {
        const char *text = line->end + (*line->end == '\n');
        line->indent = strspn(text, " \t");
        line->start = text + line->indent;
        line->end = end_of_line(line->start);
    } while (*line->end && strchr("\r\n#", *line->start));
    return *line->start;
}

static bool starts_with(struct line line, const char *word)
{
    return take_word(&line.start, word);
}

/* For a `try` at the top level: the indent of its body if every handler raises, and otherwise 0.
 * Packages wrap their core module so, to add a hint to the error. */
static size_t indent_of_vital_try(struct line line)
{
    size_t indent = 0;
    bool raises = true;
    while (next_line(&line)) {
        indent = indent ? indent : line.indent;
        if (line.indent == indent && starts_with(line, "raise"))
            raises = true;
        if (line.indent || !isalpha((unsigned char)*line.start))
            continue;
        if (!raises || !starts_with(line, "except"))
            break;
        raises = false;
    }
    return raises ? indent : 0;
}

static bool opens_libraries(const char *text)
{
    return strstr(text, "CDLL") || strstr(text, "LoadLibrary") || strstr(text, "dlopen");
}

/* A short source that opens libraries is there to have its functions called. In RAPIDS each of them
 * imports and calls other such loaders. */
static bool is_loader(const char *text)
{
    enum { LONGEST = 8192 };
    return opens_libraries(text) && strlen(text) < LONGEST;
}

static void read_imports(struct reader *reader, const char *text)
{
    bool runs_functions = is_loader(text);
    size_t dormant_indent = SIZE_MAX, certain_indent = 0;
    for (struct line line = {.end = text}; next_line(&line);) {
        if (line.indent > dormant_indent || !isalpha((unsigned char)*line.start))
            continue;
        bool is_dormant = starts_dormant_block(line.start, line.end - line.start) &&
                          !(runs_functions && starts_with(line, "def"));
        dormant_indent = is_dormant ? line.indent : SIZE_MAX;
        if (!line.indent)
            certain_indent = starts_with(line, "try") ? indent_of_vital_try(line) : 0;
        reader->is_certain = line.indent == certain_indent;
        read_statement(reader, line.start);
    }
}

/* To be freed. NULL for a file that is empty or cannot be read. */
static char *text_of_file(const char *path)
{
    struct mapped_file file;
    char *text =
        !file_map(&file, path) && file.size ? strndup((char *)file.bytes, file.size) : NULL;
    file_unmap(file);
    return text;
}

static void add_library_names(struct list *stems, const char *start, const char *end)
{
    for (const char *at = start; (at = memmem(at, end - at, "lib", 3)); at++) {
        int length = (int)strspn(at, stem_characters);
        if (has_prefix(at + length, ".so"))
            list_add(stems, format("%.*s", length, at));
    }
}

/* Some packages list their libraries in a JSON file beside the source that opens them. */
static void read_lists(const struct reader *reader, const char *text)
{
    for (const char *end = text; (end = strstr(end, ".json")); end++) {
        const char *name = end;
        while (name > text && strchr(stem_characters, name[-1]))
            name--;
        char *list = text_of_file(
            format("%s/%.*s.json", directory_of(reader->path), (int)(end - name), name));
        if (list)
            add_library_names(&reader->source->opened, list, list + strlen(list));
        free(list);
    }
}

static void read_opened(const struct reader *reader, const char *text)
{
    struct python_source *source = reader->source;
    source->uses_pathfinder = strstr(text, "load_nvidia_dynamic_lib");
    if (!opens_libraries(text))
        return;
    add_library_names(&source->opened, text, text + strlen(text));
    read_lists(reader, text);

    bool knows_wheels = strstr(text, "nvidia");
    size_t handler_indent = SIZE_MAX;
    for (struct line line = {.end = text}; knows_wheels && next_line(&line);) {
        if (line.indent <= handler_indent)
            handler_indent = starts_with(line, "except") ? line.indent : SIZE_MAX;
        if (handler_indent == SIZE_MAX)
            add_library_names(&source->preferred, line.start, line.end);
    }
}

const struct python_source *python_source_at(const char *path)
{
    static struct map *sources;
    void **known = map_place(CACHED(sources), path);
    if (*known)
        return *known;
    struct reader reader = { *known = allocate(sizeof *reader.source), path, true};
    char *text = text_of_file(path);
    if (text) {
        static const char byte_order_mark[] = "\xef\xbb\xbf";
        read_imports(&reader,
                     text + (has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0));
        read_opened(&reader, text);
    }
    free(text);
    return *known;
}
