#include "cli/machine/own_files.h"

#include "cli/support/names.h"
#include "cli/support/output.h"
#include "command.h"
#include "image/identify.h"

#include <unistd.h>

/* An installed tree has the library where `make install` put it, and a build tree in ../lib. */
const char *own_libraries(void)
{
    const char *own = real_path("/proc/self/exe");
    if (!own)
        fail("cannot find its own file without /proc");
    const char *places[] = {installed_libraries, "../lib"};
    for (size_t at = 0; at < sizeof places / sizeof *places; at++) {
        const char *directory = real_path(format("%s/%s", directory_of(own), places[at]));
        if (directory && access(format("%s/" SHIM_SONAME, directory), R_OK) == 0)
            return directory;
    }
    fail("there is no " SHIM_SONAME " in %s/%s", directory_of(own), installed_libraries);
}

bool is_front(struct elf_file *file)
{
    return file && elf_file_object(file) && object_is_front(elf_file_object(file));
}

bool is_stand_in(struct elf_file *file)
{
    return file && elf_file_object(file) && object_is_stand_in(elf_file_object(file));
}

bool is_placeholder(struct elf_file *file)
{
    return file && elf_file_object(file) && object_is_placeholder(elf_file_object(file));
}

bool is_of_cudashim(struct elf_file *file)
{
    return file && (file->is_shim || is_placeholder(file) ||
                    (file->table != TABLE_NONE && (is_stand_in(file) || is_front(file))));
}
