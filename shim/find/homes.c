/* Where libraries usually lie that the loader would not find. */
#include "base/machine.h"
#include "base/text.h"
#include "find/loaded.h"
#include "find/places.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>

static int newest_first(const void *one, const void *other)
{
    return strverscmp(*(char *const *)other, *(char *const *)one);
}

/* Offers ROOT/PATTERN/SONAME, where only the pattern has wildcards. The root must be absolute. */
static bool search_under(struct search *search, struct text root, const char *pattern)
{
    if (!root.length || root.start[0] != '/')
        return false;
    while (root.length && root.start[root.length - 1] == '/')
        root.length--;
    char *whole = malloc(2 * root.length + strlen(pattern) + strlen(search->soname) + 2);
    if (!whole)
        return search_give_up(search);
    char *end = whole;
    for (size_t at = 0; at < root.length; *end++ = root.start[at++])
        if (strchr("*?[\\", root.start[at]))
            *end++ = '\\';
    sprintf(end, "%s/%s", pattern, search->soname);

    glob_t found;
    int status = glob(whole, GLOB_NOSORT, NULL, &found);
    free(whole);
    if (status)
        return status == GLOB_NOSPACE && search_give_up(search);
    qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, newest_first);
    bool has_ended = false;
    for (size_t at = 0; at < found.gl_pathc && !has_ended; at++)
        has_ended = search_offer(found.gl_pathv[at], search);
    globfree(&found);
    return has_ended;
}

/* Beside the shim, in its private folder, and as seen from its command. Then NVIDIA's wheels, in a
 * site-packages that holds the shim at any depth; but anyone can make a /tmp/nvidia. */
static bool search_near_shim(struct search *search)
{
    char *directory = getauxval(AT_SECURE) ? NULL : loaded_own_directory();
    bool has_ended = search_under(search, text_of(directory), "") ||
                     search_under(search, text_of(directory), "/cudashim") ||
                     search_under(search, text_of(directory), "/../lib");
    struct stat status;
    for (char *end; directory && !has_ended && (end = strrchr(directory, '/')); *end = '\0')
        has_ended = stat(directory, &status) == 0 && !(status.st_mode & S_ISVTX) &&
                    search_under(search, text_of(directory), "/nvidia/*/lib");
    free(directory);
    return has_ended;
}

static bool search_toolkits(struct search *search)
{
    static const struct {
        char variable[16], pattern[48];
    } homes[] = {
        {"VIRTUAL_ENV", "/lib/python*/site-packages/nvidia/*/lib"},
        {"CONDA_PREFIX", "/lib64"},
        {"CONDA_PREFIX", "/lib"},
        {"CONDA_PREFIX", "/lib/python*/site-packages/nvidia/*/lib"},
        {"CUDA_PATH", "/lib64"},
        {"CUDA_PATH", "/lib"},
        {"CUDA_HOME", "/lib64"},
        {"CUDA_HOME", "/lib"},
        {"", "/usr/local/cuda/lib*"},
        {"", "/usr/local/cuda?*/lib*"},
    };
    for (size_t at = 0; at < sizeof homes / sizeof *homes; at++) {
        const char *root = homes[at].variable[0] ? secure_getenv(homes[at].variable) : "/";
        if (search_under(search, text_trim(text_of(root)), homes[at].pattern))
            return true;
    }
    return false;
}

/* Where `pip install --target` can put an nvJitLink that no environment's pins would allow. */
static bool search_users_wheels(struct search *search)
{
    return search->table == TABLE_NONE &&
           search_under(search, text_of(secure_getenv("HOME")), "/" OWN_WHEELS "/nvidia/*/lib");
}

static bool search_list(struct search *search, const char *list)
{
    for (struct text directory; text_next(&list, ":;", &directory);)
        if (search_under(search, directory, ""))
            return true;
    return false;
}

/* WSL, Kubernetes, NixOS, Colab, a host's driver in a container, and Jetson twice. Never a compat
 * directory: a driver there that does not match the kernel's gives 803 or 804. */
static const char driver_homes[] =
    "/usr/lib/wsl/lib:/usr/local/nvidia/lib64:/run/opengl-driver/lib:/usr/lib64-nvidia:/usr/lib64:"
    "/usr/lib/" ARCH_TRIPLET "/nvidia:/usr/lib/" ARCH_TRIPLET "/tegra";

bool search_homes(struct search *search)
{
    /* The loader read this at start. The program may have added to it since. */
    search->source = SOURCE_LIBRARY_PATH;
    if (search_list(search, secure_getenv("LD_LIBRARY_PATH")))
        return true;
    search->source = SOURCE_HOME;
    if (search->table == TABLE_DRIVER)
        return search_list(search, driver_homes);
    return search_near_shim(search) || search_users_wheels(search) || search_toolkits(search);
}
