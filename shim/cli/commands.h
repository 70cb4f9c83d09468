/* The three commands. Each takes its own name as arguments[0], and returns the exit status. */
#pragma once

#include "base/config.h"

#include <getopt.h>

enum { EXIT_NOT_ALL_THERE = 1, EXIT_TROUBLE = 2 };

int info_command(int count, char **arguments);
int check_command(int count, char **arguments);
int run_command(int count, char **arguments);

/* getopt_long, with --help as 'h'. It prints `help` and exits for that, and exits on a bad option.
 */
int next_option(int count, char **arguments, const char *letters, const struct option *options,
                const char *help);

/* Exits with a message if the value is not one that the setting takes. */
int option_value(const char *option, enum setting setting, const char *value);

/* The directory of this installation's libcudashim.so.1. Exits if there is none. */
char *library_directory(void);
