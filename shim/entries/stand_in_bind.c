/* A stand-in binds its slots by name, so it works with the shim of any later release. */
#include "dispatch/bind.h"

entry cudashim_private_entry(int major, const char *name);

entry bind_slot(unsigned slot, const void *caller)
{
    (void)caller;
    const char *name = function_name(slot_function(slot));
    entry target = cudashim_private_entry(table_major(slot_table(slot)), name);
    slots[slot] = target;
    return target;
}
