#include "cli/run/run.h"
#include "cli/machine/program.h"
#include "cli/run/prepare.h"
#include "cli/support/environment.h"
#include "cli/support/exit_status.h"
#include "cli/support/names.h"
#include "cli/support/options.h"
#include "cli/support/output.h"
#include "image/identify.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define OPTIONS_HELP                                                                               \
    "  --fallback stub|bridge|emulate   the furthest route allowed (bridge)\n"                     \
    "  --max-version RELEASE            route as if CUDA were no newer, such as 11.0\n"            \
    "  --log quiet|warn|info|trace      what the shim prints (warn)\n"                             \
    "  --stand-in driver|11|12|13       add that stand-in anyway; may be repeated\n"               \
    "  --compat                         use NVIDIA's forward-compatibility driver if it works\n"   \
    "  --no-preload                     leave the shim out of LD_PRELOAD\n"

static const char run_help[] =
    "Usage: cudashim run [OPTION...] -- PROGRAM [ARG...]\n"
    "\n"
    "Replaces itself with the program, under the shim. The program and its children get a driver\n"
    "that starts, kernels that it can load, and a stand-in for a library that is missing.\n"
    "\n" OPTIONS_HELP "\n"
    "The exit status is the program's; 127 if it is not found, 126 if it cannot run, 2 for bad\n"
    "usage.\n";

static const char env_help[] =
    "Usage: cudashim env [OPTION...] [PROGRAM]\n"
    "\n"
    "Prints the variables that `cudashim run` would set, for a shell: eval \"$(cudashim env)\".\n"
    "With PROGRAM, they include what that program's files call for.\n"
    "\n" OPTIONS_HELP;

enum { OPTION_STAND_IN = SETTING_COUNT, OPTION_COMPAT, OPTION_NO_PRELOAD };

static enum table stand_in_named(const char *value)
{
    struct text word = text_trim(text_of(value));
    const char *name = string_of(word);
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

static struct plan read_options(int count, char **arguments, const char *help)
{
    static const struct option options[] = {
        {"log", required_argument, NULL, SETTING_LOG},
        {"fallback", required_argument, NULL, SETTING_FALLBACK},
        {"max-version", required_argument, NULL, SETTING_MAX_VERSION},
        {"stand-in", required_argument, NULL, OPTION_STAND_IN},
        {"compat", no_argument, NULL, OPTION_COMPAT},
        {"no-preload", no_argument, NULL, OPTION_NO_PRELOAD},
        {"help", no_argument, NULL, 'h'},
        {0}};
    struct plan plan = {.preloads = true};
    for (int option; (option = next_option(count, arguments, "+:h", options, help)) != -1;) {
        const struct option *given = options;
        while (given->val != option)
            given++;
        if (option == OPTION_STAND_IN) {
            plan.forces_stand_in[stand_in_named(optarg)] = true;
        } else if (option == OPTION_COMPAT) {
            plan.wants_compat = true;
        } else if (option == OPTION_NO_PRELOAD) {
            plan.preloads = false;
        } else {
            option_value(given->name, option, optarg);
            set_variable(setting_variable(option), optarg);
        }
    }
    return plan;
}

int run_command(int count, char **arguments, const char *libraries)
{
    struct plan plan = read_options(count, arguments, run_help);
    if (optind == count)
        fail("run needs a program (see cudashim run --help)");
    plan.libraries = library_directory(libraries);
    prepare_environment(&plan, arguments[optind]);
    execvp(arguments[optind], arguments + optind);
    int error = errno;
    complain("cannot run %s: %s", arguments[optind], strerror(error));
    return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

int env_command(int count, char **arguments, const char *libraries)
{
    struct plan plan = read_options(count, arguments, env_help);
    const char *program = optind < count ? arguments[optind] : NULL;
    if (program && access(locate_command(program), F_OK) != 0)
        fail("cannot find %s", program);
    plan.libraries = library_directory(libraries);
    prepare_environment(&plan, program);
    /* Not say(): a shell needs each byte as it is. */
    FOR_EACH (const char, name, *changed_variables())
        printf("export %s=%s\n", name, quoted(getenv(name)));
    return EXIT_SUCCESS;
}
