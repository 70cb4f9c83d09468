#include "image/family.h"

#include <string.h>

static bool starts_with_any(const char *name, const char *const *starts)
{
    while (*starts && strncmp(name, *starts, strlen(*starts)) != 0)
        starts++;
    return *starts;
}

bool is_nvidia_name(const char *name)
{
    static const char *const families[] = {"libcu", "libnv", "libnccl", "libnpp", NULL};
    /* Ordinary words that start in the same way, such as "curl", "cursor", "custom" and "NVMe". */
    static const char *const words[] = {"libcube", "libcue",    "libcunit", "libcups",   "libcurl",
                                        "libcurs", "libcurv",   "libcurr",  "libcustom", "libnvme",
                                        "libnvim", "libnvpair", NULL};
    const char *slash = strrchr(name, '/');
    name = slash ? slash + 1 : name;
    return starts_with_any(name, families) && !starts_with_any(name, words);
}

bool object_needs_nvidia(const struct object *object)
{
    struct string_table strings = object_strings(object);
    size_t position = 0;
    for (const ElfW(Dyn) *needed; (needed = object_next_tag(object, DT_NEEDED, &position));) {
        const char *name = string_table_at(strings, needed->d_un.d_val);
        if (name && is_nvidia_name(name))
            return true;
    }
    return false;
}
