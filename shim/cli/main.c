#include "cli/commands.h"
#include "cli/output.h"
#include "command.h"
#include "image/identify.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "Usage: cudashim COMMAND [OPTION...]\n"
    "\n"
    "  info [NAME]             show this machine's CUDA, or what one function would do\n"
    "  check FILE|DIR...       show which CUDA those files need, and what they lack here\n"
    "  run -- PROGRAM ARG...   run a program under the shim\n"
    "  --version\n"
    "\n"
    "Each command takes --help.\n";

int next_option(int count, char **arguments, const char *letters, const struct option *options,
                const char *help)
{
    opterr = 0;
    int option = getopt_long(count, arguments, letters, options, NULL);
    if (option == 'h') {
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    }
    if (option == ':')
        fail("%s needs a value", arguments[optind - 1]);
    if (option == '?')
        fail("%s has no such option: %s (see cudashim %s --help)", arguments[0],
             strncmp(arguments[optind - 1], "--", 2) ? format("-%c", optopt)
                                                     : arguments[optind - 1],
             arguments[0]);
    return option;
}

int option_value(const char *option, enum setting setting, const char *value)
{
    int parsed = setting_parse(setting, value);
    if (parsed == SETTING_INVALID || parsed == NO_MAX_VERSION)
        fail("--%s takes %s, not '%s'", option, setting_takes(setting), value);
    return parsed;
}

char *library_directory(void)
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

int main(int count, char **arguments)
{
    const char *name = count > 1 ? arguments[1] : "";
    int status = EXIT_SUCCESS;
    if (strcmp(name, "info") == 0)
        status = info_command(count - 1, arguments + 1);
    else if (strcmp(name, "check") == 0)
        status = check_command(count - 1, arguments + 1);
    else if (strcmp(name, "run") == 0)
        status = run_command(count - 1, arguments + 1);
    else if (strcmp(name, "--version") == 0)
        say("cudashim %s", version);
    else if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        fputs(usage, stdout);
    else
        fail("the command is info, check or run, not '%s' (see cudashim --help)", name);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output");
    return status;
}
