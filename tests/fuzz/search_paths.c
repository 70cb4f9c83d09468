/* Everything that the library's search reads: a variable, the loader's cache and a candidate. */
#include "find/search.h"
#include "fuzz.h"
#include "image/identify.h"
#include "image/loader_cache.h"

#include <stdio.h>

static bool check_path(const char *path, enum source source, void *context)
{
    (void)source, (void)context;
    REQUIRE(*path);
    return false;
}

static void check_cached_path(const char *path, void *context)
{
    (void)context;
    REQUIRE(path[0] == '/' && strlen(path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    loader_cache_each(data, size, "libc.so.6", check_cached_path, NULL);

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
