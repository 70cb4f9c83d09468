#include "cli/run/run.h"
#include "cli/machine/own_files.h"
#include "cli/machine/program.h"
#include "cli/run/plan_driver.h"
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

static const char run_help[] =
    "Usage: cudashim run [OPTION...] -- PROGRAM [ARG...]\n"
    "\n"
    "Replaces itself with the program, under the shim. The program and its children get a driver\n"
    "that starts, kernels that it can load, and a stand-in for a library that is missing.\n"
    "\n" RUN_OPTIONS_HELP "\n"
    "The exit status is the program's; 127 if it is not found, 126 if it cannot run, 2 for bad\n"
    "usage.\n";

static const char env_help[] =
    "Usage: cudashim env [OPTION...] [PROGRAM]\n"
    "\n"
    "Prints the variables that `cudashim run` would set, for a shell: eval \"$(cudashim env)\".\n"
    "With PROGRAM, they include what that program's files call for.\n"
    "\n" RUN_OPTIONS_HELP;

enum { OPTION_STAND_IN = SETTING_COUNT, OPTION_COMPAT, OPTION_NO_PRELOAD, OPTION_JSON };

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

struct plan read_run_options(int count, char **arguments, const char *help, const char **json_path)
{
    static const struct option with_json[] = {
        {"json", required_argument, NULL, OPTION_JSON},
        {"log", required_argument, NULL, SETTING_LOG},
        {"fallback", required_argument, NULL, SETTING_FALLBACK},
        {"max-version", required_argument, NULL, SETTING_MAX_VERSION},
        {"stand-in", required_argument, NULL, OPTION_STAND_IN},
        {"retarget", no_argument, NULL, SETTING_RETARGET},
        {"compat", no_argument, NULL, OPTION_COMPAT},
        {"no-preload", no_argument, NULL, OPTION_NO_PRELOAD},
        {"help", no_argument, NULL, 'h'},
        {0}};
    const struct option *options = json_path ? with_json : with_json + 1;
    struct plan plan = {.preloads = true, .options = ""};
    for (int option; (option = next_option(count, arguments, "+:h", options, help)) != -1;) {
        const struct option *given = options;
        while (given->val != option)
            given++;
        if (option != OPTION_JSON)
            plan.options = format("%s --%s%s", plan.options, given->name,
                                  given->has_arg ? format(" %s", quoted(optarg)) : "");
        if (option == OPTION_JSON && json_path) {
            *json_path = optarg;
        } else if (option == OPTION_STAND_IN) {
            plan.forces_stand_in[stand_in_named(optarg)] = true;
        } else if (option == SETTING_RETARGET) {
            set_variable(setting_variable(SETTING_RETARGET), "1");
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

int replace_with(char **command)
{
    execvp(*command, command);
    int error = errno;
    complain("cannot run %s: %s", *command, strerror(error));
    return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

int run_command(int count, char **arguments)
{
    struct plan plan = read_run_options(count, arguments, run_help, NULL);
    if (optind == count)
        fail("run needs a program (see cudashim run --help)");
    prepare_environment(&plan, arguments[optind]);
    return replace_with(arguments + optind);
}

int env_command(int count, char **arguments)
{
    struct plan plan = read_run_options(count, arguments, env_help, NULL);
    const char *program = optind < count ? arguments[optind] : NULL;
    if (program && access(locate_command(program), F_OK) != 0)
        fail("cannot find %s", program);
    plan.is_for_shell = !getenv(FRONT_VARIABLE);
    prepare_environment(&plan, program);
    /* Not say(): a shell needs each byte as it is. */
    FOR_EACH (const char, name, *changed_variables())
        printf("export %s=%s\n", name, quoted_bytes(getenv(name)));
    return EXIT_SUCCESS;
}
