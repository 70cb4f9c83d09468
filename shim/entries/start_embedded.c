/* A module that embeds the shim must load with no CUDA library, so it waits for its first call. */
#include "base/config.h"
#include "find/fork_gate.h"
#include "find/library.h"
#include "image/identify.h"
#include "serve/kernels/decompress.h"

#define QUOTED(word) #word
#define TEXT_OF(macro) QUOTED(macro)

/* Before the module's own constructors, which may wait for threads that call CUDA. */
__attribute__((constructor(101))) static void start(void)
{
    /* This use of the text keeps it from a linker's --gc-sections, for `cudashim check` to find. */
    __asm__ volatile("" : : "r"(EMBEDDED_MAJOR_MARK TEXT_OF(MAJOR)));
    fork_gate_start();
    fork_gate_watch_forks();
    if (config_load_time() == LOAD_EAGER) {
        library_path(table_of_major(MAJOR));
        library_path(TABLE_DRIVER);
        decompressors_keep_open();
    }
    library_pin_if_loaded(table_of_major(MAJOR));
    library_pin_if_loaded(TABLE_DRIVER);
}
