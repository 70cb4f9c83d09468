/* The CUDASHIM_* variables that take a keyword or a release. The command's flags take the same. */
#pragma once

enum setting {
    SETTING_LOG,
    SETTING_FALLBACK,
    SETTING_LOAD,
    SETTING_MAX_VERSION,
    SETTING_REPAIR,
    SETTING_RETARGET,
    SETTING_COUNT
};
enum { SETTING_INVALID = -1 };

enum log_level { LOG_QUIET, LOG_WARN, LOG_INFO, LOG_TRACE };
enum fallback { FALLBACK_STUB, FALLBACK_BRIDGE, FALLBACK_EMULATE };
enum load_time { LOAD_EAGER, LOAD_LAZY, LOAD_DEFAULT };
enum remedy { REMEDY_AUTO, REMEDY_PTXAS, REMEDY_JITLINK, REMEDY_LOWER };
enum { NO_MAX_VERSION = 99990 };

int setting_parse(enum setting setting, const char *value);
const char *setting_variable(enum setting setting);
const char *setting_takes(enum setting setting);

/* Reads the variable once, at its first use. A bad value counts as unset, and the one caller that
 * first meets it gets it in *ignored; for the others that is NULL. */
int setting_read(enum setting setting, const char **ignored);
