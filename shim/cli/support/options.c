#include "cli/support/options.h"

#include "cli/support/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
