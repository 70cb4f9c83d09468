/* cudashim check on one file, with its dependencies and both reports. */
#include "cli/check/analyse.h"
#include "cli/check/report.h"
#include "cli/support/output.h"
#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int descriptor = memfd_create("input", 0);
    REQUIRE(write(descriptor, data, size) == (ssize_t)size);
    const char *path = format("/proc/self/fd/%d", descriptor);
    struct analysis analysis = {.question = {true, true, {11020, 11000, 12040}}};
    roots_add(&analysis.roots, (struct list){(void **)&path, 1});
    analyse(&analysis);
    REQUIRE(analysis.files.count + analysis.roots.unreadable.count > 0);
    print_report(&analysis, true);
    json_open(NULL, '{');
    print_json_fields(&analysis);
    json_close('}');

    elf_files_close();
    forget_all();
    close(descriptor);
    return 0;
}
