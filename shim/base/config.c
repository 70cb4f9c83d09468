#include "base/config.h"

#include <stdlib.h>
#include <string.h>

static int setting_value(enum setting setting)
{
    const char *ignored;
    int value = setting_read(setting, &ignored);
    if (ignored)
        log_ignored_setting(setting, ignored);
    return value;
}

enum fallback config_fallback(void)
{
    return setting_value(SETTING_FALLBACK);
}

enum load_time config_load_time(void)
{
    return setting_value(SETTING_LOAD);
}

enum remedy config_remedy(void)
{
    return setting_value(SETTING_REPAIR);
}

bool config_allows(enum remedy remedy)
{
    return config_remedy() == REMEDY_AUTO || config_remedy() == remedy;
}

/* Its keywords say no and yes in turn. */
bool config_retargets(void)
{
    return setting_value(SETTING_RETARGET) % 2 && config_fallback() != FALLBACK_STUB;
}

int config_max_version(void)
{
    return setting_value(SETTING_MAX_VERSION);
}

const char *config_path_variable(enum table table)
{
    return table == TABLE_DRIVER ? "CUDASHIM_DRIVER" : "CUDASHIM_RUNTIME";
}

const char *config_paths(enum table table)
{
    const char *paths = secure_getenv(config_path_variable(table));
    return paths && paths[strspn(paths, ": \t\r\n\v\f")] ? paths : NULL;
}
