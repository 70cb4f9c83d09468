/* Reading a command's options. */
#pragma once

#include "base/config.h"

#include <getopt.h>

/* getopt_long, with --help as 'h'. It prints `help` and exits for that, and exits on a bad option.
 */
int next_option(int count, char **arguments, const char *letters, const struct option *options,
                const char *help);

/* Exits with a message if the value is not one that the setting takes. */
int option_value(const char *option, enum setting setting, const char *value);
