/* Modules can each bring a runtime of one major, under a name of their own. The shim has one table
 * for them all. */
#pragma once

#include "base/functions.h"

/* Prints one line in all, if such a runtime is of another release than the table's. */
void warn_of_second_runtime(enum table table);
