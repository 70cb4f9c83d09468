#include "base/text.h"
#include "cli/commands.h"
#include "cli/dependencies.h"
#include "cli/exit_status.h"
#include "cli/installed.h"
#include "cli/options.h"
#include "cli/output.h"
#include "image/identify.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char help[] =
    "Usage: cudashim run [OPTION...] -- PROGRAM [ARG...]\n"
    "\n"
    "Replaces itself with the program, under the shim. Adds a stand-in for the driver where there "
    "is\n"
    "none, and for a runtime that the program needs and would not find.\n"
    "\n"
    "  --fallback stub|bridge|emulate   the furthest route allowed (bridge)\n"
    "  --max-version RELEASE            route as if CUDA were no newer, such as 11.0\n"
    "  --log quiet|warn|info|trace      what the shim prints (warn)\n"
    "  --stand-in driver|11|12|13       add that stand-in anyway; may be repeated\n"
    "\n"
    "The exit status is the program's; 127 if it is not found, 126 if it cannot run, 2 for bad "
    "usage.\n";

enum { OPTION_STAND_IN = SETTING_COUNT };

static void set_variable(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        fail("cannot set %s: %s", name, strerror(errno));
}

enum end { AT_START, AT_END };

static void add_to_path(const char *variable, enum end end, const char *added)
{
    const char *old = getenv(variable);
    if (strpbrk(added, ":;"))
        fail("%s cannot hold a path with a colon or a semicolon: %s", variable, added);
    if (old && *old)
        added = end == AT_START ? format("%s:%s", added, old) : format("%s:%s", old, added);
    set_variable(variable, added);
}

/* After what is there: a sanitizer must come first. LD_PRELOAD takes a blank for a separator. */
static void preload(const char *path)
{
    const char *name = strrchr(path, '/');
    if (name && strchr(path, ' ')) {
        add_to_path("LD_LIBRARY_PATH", AT_END, format("%.*s", (int)(name - path), path));
        path = name + 1;
    }
    add_to_path("LD_PRELOAD", AT_END, path);
}

static enum table stand_in_named(const char *value)
{
    struct text word = text_trim(text_of(value));
    const char *name = format("%.*s", (int)word.length, word.start);
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        if (strcasecmp(name, table == TABLE_DRIVER ? "driver" : format("%d", table_major(table))) ==
            0)
            return table;
    fail("--stand-in takes driver or a major version, such as 12, not '%s'", value);
}

/* An installed tree has the library where `make install` put it, and a build tree in ../lib. */
static char *library_directory(const char *installed_libraries)
{
    char *own = realpath("/proc/self/exe", NULL);
    if (!own)
        fail("cannot find its own file without /proc");
    *strrchr(own, '/') = '\0';
    const char *places[] = {"../lib", installed_libraries};
    for (int at = 2; at--;) {
        char *directory = realpath(format("%s/%s", own, places[at]), NULL);
        if (directory && access(format("%s/" SHIM_SONAME, directory), R_OK) == 0)
            return directory;
    }
    fail("there is no " SHIM_SONAME " in %s/%s", own, installed_libraries);
}

/* As execvp will. */
static const char *locate(const char *program)
{
    const char *directories = strchr(program, '/') ? NULL : getenv("PATH");
    for (struct text directory; text_next(&directories, ":", &directory);) {
        char *path = format("%.*s/%s", (int)directory.length, directory.start, program);
        struct stat status;
        if (access(path, X_OK) == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode))
            return path;
    }
    return program;
}

enum need { NOT_NEEDED, NEEDED_AND_FOUND, NEEDED_AND_ABSENT };

static void find_needs(const char *path, enum need needs[LIBRARY_COUNT])
{
    struct elf_file *file = elf_file_at(path);
    struct list loaded = file ? dependencies_of(path, file) : (struct list){0};
    for (size_t at = 1; at < loaded.count; at++) {
        const struct dependency *library = loaded.items[at];
        for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
            if (strcmp(library->name, table_soname(table)) == 0)
                needs[table] =
                    is_real_library(library->file, table) ? NEEDED_AND_FOUND : NEEDED_AND_ABSENT;
    }
}

/* A runtime's stand-in is preloaded, not put on the path, so that it works where there are no
 * symbolic links, and so that no mapped file has NVIDIA's name. */
static void prepare(const char *program, const char *directory, const bool is_forced[LIBRARY_COUNT])
{
    enum need needs[LIBRARY_COUNT] = {NOT_NEEDED};
    find_needs(locate(program), needs);
    const struct list *drivers = installed_libraries_of(TABLE_DRIVER);

    preload(format("%s/" SHIM_SONAME, directory));
    if (is_forced[TABLE_DRIVER] || (!drivers->count && needs[TABLE_DRIVER] != NEEDED_AND_FOUND))
        add_to_path("LD_LIBRARY_PATH", AT_START, format("%s/cudashim/driver", directory));
    else if (needs[TABLE_DRIVER] == NEEDED_AND_ABSENT)
        preload(((struct elf_file *)drivers->items[0])->path);
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (is_forced[table] || needs[table] == NEEDED_AND_ABSENT)
            preload(format("%s/cudashim/stand-in/%d.so", directory, table_major(table)));
}

int run_command(int count, char **arguments, const char *libraries)
{
    static const struct option options[] = {
        {"log", required_argument, NULL, SETTING_LOG},
        {"fallback", required_argument, NULL, SETTING_FALLBACK},
        {"max-version", required_argument, NULL, SETTING_MAX_VERSION},
        {"stand-in", required_argument, NULL, OPTION_STAND_IN},
        {"help", no_argument, NULL, 'h'},
        {0}};
    bool is_forced[LIBRARY_COUNT] = {false};
    for (int option; (option = next_option(count, arguments, "+:h", options, help)) != -1;) {
        const struct option *given = options;
        while (given->val != option)
            given++;
        if (option == OPTION_STAND_IN) {
            is_forced[stand_in_named(optarg)] = true;
        } else {
            option_value(given->name, option, optarg);
            set_variable(setting_variable(option), optarg);
        }
    }
    if (optind == count)
        fail("run needs a program (see cudashim run --help)");
    prepare(arguments[optind], library_directory(libraries), is_forced);
    execvp(arguments[optind], arguments + optind);
    int error = errno;
    complain("cannot run %s: %s", arguments[optind], strerror(error));
    return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}
