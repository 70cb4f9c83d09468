#include "cli/support/paths.h"

#include <glob.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *absolute_path(const char *path)
{
    char here[PATH_MAX];
    if (*path == '/' || !getcwd(here, sizeof here))
        return format("%s", path);
    return format("%s/%s", here, path + (strncmp(path, "./", 2) ? 0 : 2));
}

struct list paths_matching(const char *directory, const char *pattern)
{
    struct list paths = {0};
    if (!directory || !*directory)
        return paths;
    char *escaped = allocate(2 * strlen(directory) + 1);
    for (char *end = escaped; *directory; *end++ = *directory++)
        if (strchr("\\*?[{}", *directory))
            *end++ = '\\';
    glob_t found;
    if (glob(format("%s/%s", escaped, pattern), GLOB_BRACE, NULL, &found) != 0)
        return paths;
    for (size_t at = 0; at < found.gl_pathc; at++)
        list_add(&paths, format("%s", found.gl_pathv[at]));
    globfree(&found);
    return paths;
}

struct list paths_in_toolkits(const char *pattern)
{
    const char *roots[] = {getenv("CONDA_PREFIX"), getenv("CUDA_PATH"), getenv("CUDA_HOME")};
    struct list paths = {0};
    for (size_t at = 0; at < sizeof roots / sizeof *roots; at++)
        list_add_all(&paths, paths_matching(roots[at], pattern));
    list_add_all(&paths, paths_matching("/usr/local", format("cuda*/%s", pattern)));
    return paths;
}
