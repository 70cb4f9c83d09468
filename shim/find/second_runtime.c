#include "find/second_runtime.h"

#include "base/config.h"
#include "find/library.h"
#include "find/loaded.h"
#include "image/identify.h"

#include <limits.h>
#include <stdatomic.h>

struct comparison {
    enum table table;
    int seen;
    struct object first;
};

static bool compare_runtime(const struct loaded_object *loaded, void *context)
{
    /* Dating a runtime takes a lookup of every name, so each is compared once. */
    static atomic_int compared[LIBRARY_COUNT];
    struct comparison *comparison = context;
    enum table table = comparison->table;
    const struct object *object = &loaded->object;
    if (object_table(object) != table || object_mismatch(object, table))
        return false;
    if (!comparison->seen++) {
        comparison->first = *object;
        return loaded->is_permanent; /* then it gets every call without the shim too */
    }
    int before = compared[table];
    if (before >= comparison->seen ||
        !atomic_compare_exchange_strong(&compared[table], &before, comparison->seen) ||
        object_release_by_exports(&comparison->first, table) ==
            object_release_by_exports(object, table))
        return false;
    if (atomic_exchange(&compared[table], INT_MAX) != INT_MAX)
        log_line(LOG_WARN,
                 "two releases of the CUDA %s are loaded: calls go to " CLIPPED ", and only what "
                 "would be stubs to " CLIPPED
                 "; `cudashim run --no-preload` leaves each module its own",
                 table_label(table), comparison->first.path, object->path);
    return true;
}

void warn_of_second_runtime(enum table table)
{
    if (library_path(table) && !config_paths(table))
        loaded_each(compare_runtime, &(struct comparison){.table = table});
}
