/* A value is refused or stands for what it spells, and means the same in other case and with
 * blanks around it. */
#include "base/config.h"
#include "base/text.h"
#include "fuzz.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

/* For example, "Warn" spells keyword 1 of CUDASHIM_LOG. */
static bool spells_keyword(struct text value, enum setting setting, int index)
{
    const char *keywords = setting_takes(setting);
    struct text keyword = {0};
    for (int at = 0; at <= index; at++)
        REQUIRE(text_next(&keywords, ", ", &keyword));
    return value.length == keyword.length && !strncasecmp(value.start, keyword.start, value.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *value = strndup((const char *)data, size), *dressed;
    struct text trimmed = text_trim(text_of(value));
    REQUIRE(asprintf(&dressed, " \t%s\r\n", value) > 0);
    for (char *at = dressed; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        int parsed = setting_parse(setting, value);
        REQUIRE(parsed == setting_parse(setting, dressed));
        if (!trimmed.length)
            REQUIRE(parsed != SETTING_INVALID && parsed == setting_parse(setting, NULL));
        if (parsed == SETTING_INVALID)
            continue;
        if (setting == SETTING_MAX_VERSION)
            REQUIRE(parsed >= 11000 && parsed <= NO_MAX_VERSION);
        else
            REQUIRE(trimmed.length ? spells_keyword(trimmed, setting, parsed) : parsed <= 3);
    }
    free(dressed);
    free(value);
    return 0;
}
