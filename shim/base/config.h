/* What the CUDASHIM_* variables say in this process. A bad value gets one warning. */
#pragma once

#include "base/functions.h"
#include "base/log.h"

enum fallback config_fallback(void);
enum load_time config_load_time(void);
enum remedy config_remedy(void);
bool config_allows(enum remedy remedy);
bool config_retargets(void);
int config_max_version(void);

/* The name of the variable that lists a table's libraries, and its value, or NULL if unset. */
const char *config_path_variable(enum table table);
const char *config_paths(enum table table);
