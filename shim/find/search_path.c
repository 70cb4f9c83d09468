#include "find/search_path.h"

#include "base/machine.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "image/loader_cache.h"

#include <limits.h>
#include <stdarg.h>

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

static void add_cached_path(const char *path, void *out)
{
    path_add(out, "%s", path);
}

void path_add_cache_image(FILE *out, const void *image, size_t size, const char *soname)
{
    loader_cache_each(image, size, soname, add_cached_path, out);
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
