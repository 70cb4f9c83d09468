/* The loader's search path, as dlinfo gives it. */
#pragma once

#include <dlfcn.h>

/* The directories that the loader searches for an object, to be freed. NULL if memory ran out. */
Dl_serinfo *loader_directories(void *handle);

/* The loader reads its cache before the system's directories, which end that list. It does not say
 * which those are, so this knows them by name. */
unsigned first_system_directory(const Dl_serinfo *directories);
