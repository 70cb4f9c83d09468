#pragma once

#include "cli/run/plan.h"

#define RUN_OPTIONS_HELP                                                                           \
    "  --fallback stub|bridge|emulate   the furthest route allowed (bridge)\n"                     \
    "  --max-version RELEASE            route as if CUDA were no newer, such as 11.0\n"            \
    "  --log quiet|warn|info|trace      what the shim prints (warn)\n"                             \
    "  --stand-in driver|11|12|13       add that stand-in anyway; may be repeated\n"               \
    "  --retarget                       give PTX for another GPU this one's target; check "        \
    "results\n"                                                                                    \
    "  --compat                         use NVIDIA's forward-compatibility driver if it works\n"   \
    "  --no-preload                     leave the shim out of LD_PRELOAD\n"

int run_command(int count, char **arguments);
int env_command(int count, char **arguments);

/* Sets the variables that the options stand for. With `json_path`, --json FILE is an option too. */
struct plan read_run_options(int count, char **arguments, const char *help, const char **json_path);

/* As execvp. If that fails, it says so and gives the exit status. */
int replace_with(char **command);
