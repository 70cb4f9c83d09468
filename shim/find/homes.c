/* Where libraries usually lie that the loader would not find, and where compilers do. */
#include "base/machine.h"
#include "base/text.h"
#include "find/loaded.h"
#include "find/places.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#define USERS_STORE "/.local/share/cudashim"
#define WHEELS "/lib/python*/site-packages/nvidia/*"

static int newest_first(const void *one, const void *other)
{
    return strverscmp(*(char *const *)other, *(char *const *)one);
}

/* Offers ROOT/PATTERN/FOLDER/NAME. The root is plain text and must be absolute, and the rest may
 * have wildcards. */
static bool search_under(struct search *search, struct text root, const char *pattern,
                         const char *folder)
{
    if (!root.length || root.start[0] != '/')
        return false;
    while (root.length && root.start[root.length - 1] == '/')
        root.length--;
    char *whole =
        malloc(2 * root.length + strlen(pattern) + strlen(folder) + strlen(search->soname) + 2);
    if (!whole)
        return search_give_up(search);
    char *end = whole;
    for (size_t at = 0; at < root.length; *end++ = root.start[at++])
        if (strchr("*?[{\\", root.start[at]))
            *end++ = '\\';
    sprintf(end, "%s%s/%s", pattern, folder, search->soname);

    glob_t found;
    int status = glob(whole, GLOB_NOSORT | GLOB_BRACE, NULL, &found);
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
static bool search_near_shim(struct search *search, const char *folder)
{
    char *directory = loaded_own_directory();
    bool has_ended = search_under(search, text_of(directory), "", "") ||
                     search_under(search, text_of(directory), "/cudashim", "") ||
                     search_under(search, text_of(directory), "/..", folder);
    struct stat status;
    for (char *end; directory && !has_ended && (end = strrchr(directory, '/')); *end = '\0')
        has_ended = stat(directory, &status) == 0 && !(status.st_mode & S_ISVTX) &&
                    search_under(search, text_of(directory), "/nvidia/*", folder);
    free(directory);
    return has_ended;
}

static bool search_toolkits(struct search *search, const char *folder)
{
    return search_under(search, text_of_variable("VIRTUAL_ENV"), WHEELS, folder) ||
           search_under(search, text_of_variable("CONDA_PREFIX"), "", folder) ||
           search_under(search, text_of_variable("CONDA_PREFIX"), WHEELS, folder) ||
           search_under(search, text_of_variable("CUDA_PATH"), "", folder) ||
           search_under(search, text_of_variable("CUDA_HOME"), "", folder) ||
           search_under(search, text_of("/"), "/usr/local/cuda", folder) ||
           search_under(search, text_of("/"), "/usr/local/cuda?*", folder);
}

/* The user's store, then the site's, which the command finds from its bin folder. */
bool search_stores(struct search *search, const char *folder)
{
    struct text data = text_of_variable("XDG_DATA_HOME");
    char *directory = loaded_own_directory();
    bool has_ended =
        (*data.start == '/'
             ? search_under(search, data, "/cudashim/" ARCH_NAME, folder)
             : search_under(search, text_of_variable("HOME"), USERS_STORE "/" ARCH_NAME, folder)) ||
        search_under(search, text_of(directory),
                     "{,/../lib*,/../lib/" ARCH_TRIPLET "}/cudashim/store/" ARCH_NAME, folder);
    free(directory);
    return has_ended;
}

/* What `pip install --target` has put in the user's store. */
static bool search_users_wheels(struct search *search, const char *folder)
{
    return search_under(search, text_of_variable("XDG_DATA_HOME"), "/cudashim{,/nvidia/*}",
                        folder) ||
           search_under(search, text_of_variable("HOME"), USERS_STORE "{,/nvidia/*}", folder);
}

static bool search_list(struct search *search, const char *list, const char *separators)
{
    for (struct text directory; text_next(&list, separators, &directory);)
        if (search_under(search, directory, "", ""))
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
    if (search_list(search, secure_getenv("LD_LIBRARY_PATH"), ":;"))
        return true;
    search->source = SOURCE_HOME;
    if (search->table == TABLE_DRIVER)
        return search_list(search, driver_homes, ":");
    return search_near_shim(search, "/lib") || search_toolkits(search, "/lib{64,}") ||
           search_stores(search, "/*/lib") ||
           (search->table == TABLE_NONE && search_users_wheels(search, "/lib"));
}

/* An environment's python, such as /opt/venv/bin/python, is often run with nothing activated. */
static bool search_programs_wheels(struct search *search)
{
    const char *program = (const char *)getauxval(AT_EXECFN);
    const char *name = program ? strrchr(program, '/') : NULL;
    return name &&
           search_under(search, (struct text){program, name - program}, "/.." WHEELS, "/bin");
}

bool search_program_homes(struct search *search)
{
    search->source = SOURCE_HOME;
    return search_stores(search, "/*/bin") || search_users_wheels(search, "/bin") ||
           search_near_shim(search, "/bin") || search_programs_wheels(search) ||
           search_toolkits(search, "/bin") || search_list(search, secure_getenv("PATH"), ":");
}
