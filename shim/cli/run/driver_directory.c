#include "cli/run/driver_directory.h"

#include "base/config.h"
#include "cli/run/private_directory.h"
#include "cli/support/environment.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "entries/front.h"
#include "image/identify.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#define KERNEL_MODULE_LINK "for-kernel-module"

/* The newest front that exports nothing that the driver lacks. NULL where none is of use. */
static const char *front_for(const struct driver *driver, const char *libraries)
{
    int first_lacking = NO_MAX_VERSION, release = 0;
    bool lacks_emulated = false;
    for (enum function function = 0; function_is_driver(function); function++) {
        bool is_emulated = function_facts[function].flags & FUNCTION_EMULATED;
        int since = function_since(TABLE_DRIVER, function);
        if ((!is_emulated && !is_front_function(function)) ||
            elf_file_exports(driver->file, function_name(function)))
            continue;
        lacks_emulated |= is_emulated;
        if (!is_emulated && since < first_lacking)
            first_lacking = since;
    }
    static const int releases[] = {FRONT_RELEASES};
    for (size_t at = 0; at < sizeof releases / sizeof *releases; at++)
        if (releases[at] < first_lacking && releases[at] > release)
            release = releases[at];
    if (!release || config_fallback() == FALLBACK_STUB)
        return NULL;
    return format("%s/cudashim/front/%s%s.so", libraries, release_text(release),
                  lacks_emulated && config_fallback() == FALLBACK_EMULATE ? "-emulate" : "");
}

/* What the driver opens itself, which it may look for beside the link that it was loaded by; and
 * where the loader would not find them, the rest of its package. Never the whole directory, which
 * may hold anything, such as another libstdc++. */
static void link_what_lies_beside(struct list *links, const struct driver *driver, bool is_picked)
{
    const char *pattern =
        is_picked ? "lib@(nvidia-@(ptxjit|nvvm|gpucomp|tileiras|pkcs11)|cudadebugger|dxcore)*"
                  : "lib@(nvidia-|nvcuvid|nvoptix|nvcuextend|nvrm_|cudadebugger|dxcore)*";
    const char *directory = directory_of(driver->path);
    struct list beside = paths_matching(directory, "lib[cdn][uxv]*.so*");
    FOR_EACH (const char, path, beside)
        if (fnmatch(pattern, file_name_of(path), FNM_EXTMATCH) == 0)
            links_add(links, file_name_of(path), path);
    struct list files = {0};
    list_add(&files, driver->file);
    FOR_EACH (const struct elf_file, file, files)
        FOR_EACH (const char, name, file->needed) {
            const char *path = format("%s/%s", directory, name);
            if (has_prefix(name, "libnv") && !strchr(name, '/') && elf_file_at(path) &&
                list_add_once(&files, elf_file_at(path)))
                links_add(links, name, path);
        }
}

/* Both of the driver's names lead to `target`.
 *
 * An installed driver suits this node's kernel module, but `run -- srun PROGRAM` sends the
 * variables to other nodes. There the directory must be absent, even if `run` has made one for
 * another module. */
static const char *private_directory_for(const struct driver *driver, bool is_picked,
                                         const char *target, struct list links)
{
    link_what_lies_beside(&links, driver, is_picked);
    links_add(&links, DRIVER_LINK_NAME, target);
    links_add(&links, DRIVER_SONAME, target);
    if (!driver->is_installed)
        return private_directory_with(&links);
    links_add(&links, KERNEL_MODULE_LINK, kernel_module_version() ? kernel_module_version() : "?");
    return node_directory_with(&links);
}

/* So it is for a forward-compatibility package, and for WSL's directory. */
static bool has_directory_to_itself(const struct driver *driver)
{
    struct list libraries = paths_matching(directory_of(driver->path), "*.so*");
    FOR_EACH (const char, path, libraries)
        if (fnmatch("lib@(cuda.so|cudadebugger|nvidia-|nvcuvid|nvoptix|nvcuextend|nvrm_|nvdx|nvwgf|"
                    "dxcore|d3d12)*",
                    file_name_of(path), FNM_EXTMATCH) != 0)
            return false;
    return true;
}

const char *private_directory_with_driver(const struct driver *driver)
{
    return private_directory_for(driver, false, driver->path, (struct list){0});
}

const char *directory_with_driver(const struct driver *driver)
{
    const char *own = directory_of(driver->path);
    bool own_will_do = !driver->is_installed &&
                       strcmp(file_name_of(driver->path), DRIVER_SONAME) == 0 &&
                       !strpbrk(own, ":;$");
    if (own_will_do && has_directory_to_itself(driver))
        return own;
    const char *directory = private_directory_with_driver(driver);
    return directory || !own_will_do ? directory : own;
}

const char *directory_with_front(const struct driver *driver, const char *libraries, bool is_picked)
{
    struct list links = {0};
    links_add(&links, FRONT_DRIVER_LINK, driver->path);
    const char *front = front_for(driver, libraries);
    return front ? private_directory_for(driver, is_picked, front, links) : NULL;
}

const char *directory_with_stand_in(const struct driver *driver, const char *libraries)
{
    struct list links = {0};
    links_add(&links, SHIM_SONAME, format("%s/" SHIM_SONAME, libraries));
    return private_directory_for(driver, false, format("%s/cudashim/stand-in/0.so", libraries),
                                 links);
}

void withdraw_installed_driver(void)
{
    struct list entries = path_entries("LD_LIBRARY_PATH");
    FOR_EACH (const char, entry, entries)
        if (lstat(format("%s/" KERNEL_MODULE_LINK, entry), &(struct stat){0}) == 0)
            remove_from_path("LD_LIBRARY_PATH", entry);
}
