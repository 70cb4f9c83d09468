/* Everything that the library's search reads: path lists, the loader's cache, and a candidate file.
 */
#include "find/search.h"
#include "find/search_path.h"
#include "fuzz.h"
#include "image/identify.h"

static bool check_path(const char *path, enum source source, void *context)
{
    (void)source, (void)context;
    REQUIRE(*path);
    return false;
}

static void read_lists(const char *text, const uint8_t *data, size_t size)
{
    char *paths = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&paths, &length);
    path_add_directories(out, text, "/origin", "libcuda.so.1");
    path_add_directories(out, text, NULL, "libcuda.so.1");
    path_add_cache_image(out, data, size, "libc.so.6");
    fclose(out);
    for (size_t at = 0; at < length; at += strlen(paths + at) + 1)
        REQUIRE(strchr(paths + at, '/') && strcmp(paths + at, "./libcuda.so.1") != 0);
    free(paths);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    read_lists(text, data, size);

    /* putenv, because setenv keeps every value for ever. */
    static char variable[1024];
    snprintf(variable, sizeof variable, "CUDASHIM_RUNTIME=x:%s", text);
    putenv(variable);
    search_each(TABLE_12, check_path, NULL);
    free(text);

    struct object object;
    if (!object_from_image(&object, data, size))
        for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
            if (!object_mismatch(&object, table))
                REQUIRE(object_release_by_exports(&object, table) >=
                        (table == TABLE_DRIVER ? 1 : table_major(table) * 1000));
    return 0;
}
