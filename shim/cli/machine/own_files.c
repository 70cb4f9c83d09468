#include "cli/machine/own_files.h"

#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "command.h"
#include "find/loaded.h"
#include "image/identify.h"

#include <sys/auxv.h>
#include <unistd.h>

/* An installed tree has the library where `make install` put it, and a build tree in ../lib. */
static const char *libraries_near(const char *command)
{
    const char *places[] = {installed_libraries, "../lib"};
    for (size_t at = 0; command && at < sizeof places / sizeof *places; at++) {
        const char *directory = real_path(format("%s/%s", directory_of(command), places[at]));
        if (directory && access(format("%s/" SHIM_SONAME, directory), R_OK) == 0)
            return directory;
    }
    return NULL;
}

/* An installer may make each file of an environment a link into its cache. The environment is then
 * the place that lasts, and that has NVIDIA's wheels. */
const char *linked_libraries(void)
{
    const char *real = libraries_near(real_path("/proc/self/exe"));
    const char *linked = libraries_near(absolute_path((const char *)getauxval(AT_EXECFN)));
    return real && linked && strcmp(real, linked) != 0 &&
                   elf_file_at(format("%s/" SHIM_SONAME, real)) ==
                       elf_file_at(format("%s/" SHIM_SONAME, linked))
               ? linked
               : NULL;
}

const char *own_libraries(void)
{
    const char *own = real_path("/proc/self/exe");
    if (!own)
        fail("cannot find its own file without /proc");
    const char *directory = own_directory_as_linked ? own_directory_as_linked : libraries_near(own);
    if (!directory)
        fail("there is no " SHIM_SONAME " in %s/%s", directory_of(own), installed_libraries);
    return directory;
}

const char *own_preload(const char *name)
{
    return format("%s" PRELOAD_FOLDER "/$PLATFORM/%s", own_libraries(), name);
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
