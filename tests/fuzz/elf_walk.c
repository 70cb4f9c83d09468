/* cudashim check on one file, with its dependencies and both reports. */
#include "cli/check/analysis.h"
#include "fuzz.h"

#include <search.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void keep(void *item)
{
    (void)item;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int descriptor = memfd_create("input", 0);
    REQUIRE(write(descriptor, data, size) == (ssize_t)size);
    const char *path = format("/proc/self/fd/%d", descriptor);
    struct analysis analysis = {true, true, {11020, 11000, 12040}};
    analysis_add(&analysis, path, elf_file_at(path));
    REQUIRE(analysis.files_read + analysis.unreadable.count > 0);
    analysis_print_text(&analysis);
    analysis_print_json(&analysis);

    tdestroy(analysis.finding_tree, keep);
    tdestroy(analysis.missing_tree, keep);
    elf_files_close();
    forget_all();
    close(descriptor);
    return 0;
}
