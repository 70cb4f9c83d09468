#include "base/settings.h"

#include "base/text.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Keywords are listed in the order of their enum. */
static const struct {
    char variable[24], takes[40];
    int unset;
} settings[SETTING_COUNT] = {
    [SETTING_LOG] = {"CUDASHIM_LOG", "quiet, warn, info, trace", LOG_WARN},
    [SETTING_FALLBACK] = {"CUDASHIM_FALLBACK", "stub, bridge, emulate", FALLBACK_BRIDGE},
    [SETTING_LOAD] = {"CUDASHIM_LOAD", "eager, lazy", LOAD_DEFAULT},
    [SETTING_MAX_VERSION] = {"CUDASHIM_MAX_VERSION", "a release from 11.0 on, such as 11.2",
                             NO_MAX_VERSION},
    [SETTING_REPAIR] = {"CUDASHIM_REPAIR", "auto, ptxas, nvjitlink, lower", REMEDY_AUTO},
    [SETTING_RETARGET] = {"CUDASHIM_RETARGET", "0, 1, off, on, no, yes, false, true", 0},
};

/* tolower() follows the program's locale, and in a Turkish one "INFO" is not "info". */
static int ascii_lower(char symbol)
{
    return symbol >= 'A' && symbol <= 'Z' ? symbol - 'A' + 'a' : symbol;
}

static bool is_keyword(struct text value, struct text keyword)
{
    size_t same = 0;
    while (same < value.length && same < keyword.length &&
           ascii_lower(value.start[same]) == keyword.start[same])
        same++;
    return same == value.length && same == keyword.length;
}

static int parse_keyword(struct text value, const char *keywords)
{
    struct text keyword;
    for (int index = 0; text_next(&keywords, ", ", &keyword); index++)
        if (is_keyword(value, keyword))
            return index;
    return SETTING_INVALID;
}

/* MAJOR[.MINOR[.PATCH]] */
static int parse_release(struct text value)
{
    int parts[3] = {0}, part = 0, digits = 0;
    for (size_t at = 0; at < value.length; at++) {
        char symbol = value.start[at];
        if (symbol == '.' && digits && part < 2) {
            part++;
            digits = 0;
        } else if (symbol >= '0' && symbol <= '9' && ++digits <= (part < 2 ? 2 : 4)) {
            parts[part] = parts[part] * 10 + (symbol - '0');
        } else {
            return SETTING_INVALID;
        }
    }
    return digits && parts[0] >= 11 ? parts[0] * 1000 + parts[1] * 10 : SETTING_INVALID;
}

int setting_parse(enum setting setting, const char *value)
{
    struct text trimmed = text_trim(text_of(value));
    if (!trimmed.length)
        return settings[setting].unset;
    if (setting == SETTING_MAX_VERSION)
        return parse_release(trimmed);
    return parse_keyword(trimmed, settings[setting].takes);
}

const char *setting_variable(enum setting setting)
{
    return settings[setting].variable;
}

const char *setting_takes(enum setting setting)
{
    return settings[setting].takes;
}

int setting_read(enum setting setting, const char **ignored)
{
    static atomic_int values_plus_one[SETTING_COUNT];
    *ignored = NULL;
    int known = values_plus_one[setting];
    if (known)
        return known - 1;

    const char *text = secure_getenv(settings[setting].variable);
    int parsed = setting_parse(setting, text);
    int value = parsed == SETTING_INVALID ? settings[setting].unset : parsed;
    if (!atomic_compare_exchange_strong(&values_plus_one[setting], &known, value + 1))
        return known - 1;
    *ignored = parsed == SETTING_INVALID ? text : NULL;
    return value;
}
