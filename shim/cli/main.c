/* Each command takes its own name as arguments[0], and returns the exit status. */
#include "cli/check/check.h"
#include "cli/info/info.h"
#include "cli/install/install.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/own_files.h"
#include "cli/run/run.h"
#include "cli/support/output.h"
#include "cli/why/why.h"
#include "command.h"
#include "find/loaded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: cudashim COMMAND [OPTION...]\n"
    "\n"
    "  info [NAME]             show this machine's CUDA, or what one function would do\n"
    "  check FILE|DIR...       say whether those files can run here, and what to do if not\n"
    "  why -- PROGRAM ARG...   run a program once, and say what happened and what to do\n"
    "  install [PART...]       fetch a compiler, a newer driver or a library, for run to use\n"
    "  run -- PROGRAM ARG...   run a program under the shim\n"
    "  env [PROGRAM]           print the variables that run would set, for a shell\n"
    "  --version\n"
    "\n"
    "Each command takes --help.\n";

int main(int count, char **arguments)
{
    const char *name = count > 1 ? arguments[1] : "";
    int status = EXIT_SUCCESS;
    own_directory_as_linked = linked_libraries();
    if (strcmp(name, "info") == 0)
        status = info_command(count - 1, arguments + 1);
    else if (strcmp(name, "check") == 0)
        status = check_command(count - 1, arguments + 1);
    else if (strcmp(name, "why") == 0)
        status = why_command(count - 1, arguments + 1);
    else if (strcmp(name, "install") == 0)
        status = install_parts_command(count - 1, arguments + 1);
    else if (strcmp(name, "run") == 0)
        status = run_command(count - 1, arguments + 1);
    else if (strcmp(name, "env") == 0)
        status = env_command(count - 1, arguments + 1);
    else if (strcmp(name, TRIAL_COMMAND) == 0 && count == 4)
        trial_command(arguments[2], arguments[3]);
    else if (strcmp(name, "--version") == 0)
        say("cudashim %s", version);
    else if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        fputs(usage, stdout);
    else
        fail("the command is info, check, why, install, run or env, not '%s' (see cudashim --help)",
             name);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output");
    return status;
}
