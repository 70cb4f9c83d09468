/* A value is refused or in range, and means the same in other case and with blanks around it. */
#include "base/config.h"
#include "fuzz.h"

#include <ctype.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *value = strndup((const char *)data, size), *dressed;
    REQUIRE(asprintf(&dressed, " \t%s\r\n", value) > 0);
    for (char *at = dressed; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        int parsed = setting_parse(setting, value);
        REQUIRE(parsed == setting_parse(setting, dressed));
        REQUIRE(parsed == SETTING_INVALID ||
                (setting == SETTING_MAX_VERSION ? parsed >= 11000 && parsed <= NO_MAX_VERSION
                                                : parsed <= 3));
    }
    free(dressed);
    free(value);
    return 0;
}
