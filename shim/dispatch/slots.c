#include "dispatch/slots.h"

#include "base/machine.h"

_Atomic(entry) slots[SLOT_COUNT + PADDING_SLOTS];
uintptr_t first_entry;

entry slot_entry(enum table table, enum function function)
{
    return (entry)(first_entry + (uintptr_t)slot_index(table, function) * ENTRY_SIZE);
}

entry slot_thunk(unsigned slot)
{
    return (entry)(first_entry + (uintptr_t)slot * ENTRY_SIZE + THUNK_OFFSET);
}
