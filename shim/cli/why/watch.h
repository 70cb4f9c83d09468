/* Runs a command, and collects the traces of its processes. */
#pragma once

#include "cli/why/trace.h"

/* Runs it with the variables in `environment`, and gives its status as waitpid does. */
int watch_command(char **command, char **environment, struct traces *traces);

/* Ends this process as that status says, by the same signal if it was one. */
_Noreturn void end_like(int status);
