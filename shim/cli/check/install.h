/* The command that installs or upgrades NVIDIA's libraries in the files' environment. */
#pragma once

#include "cli/check/analysis.h"

/* Whether pip or conda has the library that the cause is about. */
bool is_installable(const struct cause *cause);

/* For causes of which that is true. It also puts the new copies on the loader's path. */
const char *install_command(const struct list *causes);
