/* `cudashim why --from DIR`: sums up a record afterwards. It goes by the record alone, since the
 * programs and their libraries may be on other machines. */
#pragma once

#include <stdbool.h>

/* Whether the arguments of `why` ask for this, and not for a run. */
bool wants_summary(int count, char **arguments);

int summary_command(int count, char **arguments, const char *help);
