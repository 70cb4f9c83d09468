/* The `cudashim` that a wheel puts on PATH. It replaces itself with the one inside the package,
 * which finds NVIDIA's wheels from its own place. It is no script, since a debugger cannot start
 * one. */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

static int fail(const char *what)
{
    fprintf(stderr, "cudashim: %s: %s\n", what, strerror(errno));
    return 2;
}

static time_t time_of_install(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ctime : 0;
}

/* Several Pythons may share ~/.local/bin, and this file is from the wheel that came last. The empty
 * choice is for `pip install --target`. */
static char *command_under(const char *prefix)
{
    char *escaped = calloc(2, strlen(prefix) + 1), *pattern = NULL, *latest = NULL;
    for (char *end = escaped; escaped && *prefix; *end++ = *prefix++)
        if (strchr("\\*?[{}", *prefix))
            *end++ = '\\';
    static glob_t found;
    if (escaped &&
        asprintf(&pattern, "%s/{lib*/python3*/*-packages/,}cudashim/bin/cudashim", escaped) > 0 &&
        glob(pattern, GLOB_BRACE, NULL, &found) == 0)
        for (size_t at = 0; at < found.gl_pathc; at++)
            if (!latest || time_of_install(found.gl_pathv[at]) > time_of_install(latest))
                latest = found.gl_pathv[at];
    free(escaped);
    free(pattern);
    return latest;
}

/* check reads modules as that Python would, and install uses its pip. lib/python3.12 is
 * bin/python3.12's, or else PATH's. */
static char *option_for_python(const char *prefix, const char *command)
{
    const char *name = strstr(command + strlen(prefix), "python3");
    int length = name ? (int)strcspn(name, "/") : 0;
    char *option = NULL;
    if (!name || asprintf(&option, "--python-interpreter=%s/bin/%.*s", prefix, length, name) < 0)
        return NULL;
    char *path = strchr(option, '=') + 1;
    if (access(path, X_OK) != 0)
        snprintf(path, length + 1, "%s", name);
    return option;
}

/* The link's target, as an absolute path if the link's own is. False for what is no link. */
static bool follow_link(char path[PATH_MAX])
{
    char target[PATH_MAX] = "";
    if (readlink(path, target, sizeof target - 1) < 0)
        return false;
    char *start = *target == '/' || !strchr(path, '/') ? path : strrchr(path, '/') + 1;
    return snprintf(start, path + PATH_MAX - start, "%s", target) < path + PATH_MAX - start;
}

/* Links are followed one at a time. One installer links ~/.local/bin to an environment, and another
 * links each file of that environment to its cache, where the package has no such layout. */
int main(int count, char **arguments)
{
    static char own[PATH_MAX], above[PATH_MAX + sizeof ".."], prefix[PATH_MAX];
    char *command = NULL;
    snprintf(own, sizeof own, "%s", (const char *)getauxval(AT_EXECFN));
    do {
        const char *name = strrchr(own, '/');
        snprintf(above, sizeof above, "%.*s..", name ? (int)(name + 1 - own) : 0, own);
        command = realpath(above, prefix) ? command_under(prefix) : NULL;
    } while (!command && follow_link(own));
    errno = ENOENT;
    if (!command)
        return fail("cannot find its package; try `python -m cudashim`");

    char *words[count + 2];
    bool uses_python =
        count > 1 && (!strcmp(arguments[1], "check") || !strcmp(arguments[1], "install"));
    char *option = uses_python ? option_for_python(prefix, command) : NULL;
    for (int from = 0, to = 0; from <= count; from++) {
        words[to++] = arguments[from];
        if (from == 1 && option)
            words[to++] = option;
    }
    execv(command, words);
    free(option);
    return fail(command);
}
