/* The CUDASHIM_* variables. Each keyword is read once, at its first use. */
#pragma once

#include "base/functions.h"
#include "base/log.h"

enum fallback { FALLBACK_STUB, FALLBACK_BRIDGE, FALLBACK_EMULATE };
enum load_time { LOAD_EAGER, LOAD_LAZY, LOAD_DEFAULT };
enum { NO_MAX_VERSION = 99990 };

enum log_level config_log_level(void);
enum fallback config_fallback(void);
enum load_time config_load_time(void);
int config_max_version(void);

/* The name of the variable that lists a table's libraries, and its value, or NULL if unset. */
const char *config_path_variable(enum table table);
const char *config_paths(enum table table);

/* For the command, whose flags take the same values as the variables. */
enum setting { SETTING_LOG, SETTING_FALLBACK, SETTING_LOAD, SETTING_MAX_VERSION, SETTING_COUNT };
enum { SETTING_INVALID = -1 };
int setting_parse(enum setting setting, const char *value);
const char *setting_variable(enum setting setting);
const char *setting_takes(enum setting setting);
