/* A module that embeds the shim must load with no CUDA library, so it waits for its first call. */
#include "base/config.h"
#include "find/fork_gate.h"
#include "find/library.h"

__attribute__((constructor)) static void start(void)
{
    fork_gate_install();
    if (config_load_time() == LOAD_EAGER) {
        library_path(TABLE_DRIVER);
        library_path(table_of_major(MAJOR));
    }
}
