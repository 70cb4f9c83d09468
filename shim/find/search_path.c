#include "find/search_path.h"

#include "base/machine.h"
#include "base/mapped_file.h"
#include "base/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdint.h>

void path_add(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fputc('\0', out);
}

static bool take_prefix(struct text *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (text->length < length || memcmp(text->start, prefix, length) != 0)
        return false;
    text->start += length;
    text->length -= length;
    return true;
}

/* ".", "./", "./." and so on. */
static bool is_working_directory(struct text directory)
{
    if (directory.start[0] == '/')
        return false;
    while (take_prefix(&directory, "./") || take_prefix(&directory, "/"))
        continue;
    return !directory.length || (directory.length == 1 && directory.start[0] == '.');
}

void path_add_directories(FILE *out, const char *list, const char *origin, const char *soname)
{
    for (struct text directory; text_next(&list, ":;", &directory);) {
        if (directory.length >= PATH_MAX || is_working_directory(directory))
            continue;
        bool relative = take_prefix(&directory, "$ORIGIN") || take_prefix(&directory, "${ORIGIN}");
        while (directory.length && directory.start[directory.length - 1] == '/')
            directory.length--;
        if (origin || !relative)
            path_add(out, "%s%.*s/%s", relative ? origin : "", (int)directory.length,
                     directory.start, soname);
    }
}

static uint32_t read_word(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static const char *cache_string(const char *cache, size_t size, const char *offset_field)
{
    size_t offset = read_word(offset_field);
    return offset < size && memchr(cache + offset, '\0', size - offset) ? cache + offset : NULL;
}

/* Before glibc 2.32 an older table comes first. String offsets count from the newer header. */
void path_add_cache_image(FILE *out, const void *image, size_t size, const char *soname)
{
    static const char magic[] = "glibc-ld.so.cache1.1";
    enum { COUNT_AT = 20, HEADER_SIZE = 48, RECORD_SIZE = 24, KEY_AT = 4, VALUE_AT = 8 };
    const char *cache = size ? memmem(image, size, magic, strlen(magic)) : NULL;
    if (!cache)
        return;
    size -= cache - (const char *)image;
    if (size < HEADER_SIZE || read_word(cache + COUNT_AT) > (size - HEADER_SIZE) / RECORD_SIZE)
        return;
    const char *record = cache + HEADER_SIZE;
    for (size_t left = read_word(cache + COUNT_AT); left--; record += RECORD_SIZE) {
        const char *key = cache_string(cache, size, record + KEY_AT);
        if (!key || strcmp(key, soname) != 0)
            continue;
        const char *path = cache_string(cache, size, record + VALUE_AT);
        if (path && path[0] == '/')
            path_add(out, "%s", path);
    }
}

/* dlopen(soname) cannot serve: it gives a stand-in, once one has taken the name. */
void path_add_cached(FILE *out, const char *soname)
{
    struct mapped_file cache;
    if (file_map(&cache, "/etc/ld.so.cache"))
        return;
    path_add_cache_image(out, cache.bytes, cache.size, soname);
    file_unmap(cache);
}

void path_add_system(FILE *out, const char *soname)
{
    static const char directories[] =
        "/lib/" ARCH_TRIPLET ":/usr/lib/" ARCH_TRIPLET ":/lib64:/usr/lib64:/lib:/usr/lib";
    path_add_directories(out, directories, NULL, soname);
}
