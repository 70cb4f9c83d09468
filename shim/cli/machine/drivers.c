#include "cli/machine/drivers.h"

#include "cli/machine/installed.h"
#include "cli/support/paths.h"
#include "find/search.h"
#include "image/identify.h"
#include "image/sections.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct driver *driver_at(const char *path, const char *source)
{
    char behind[PATH_MAX] = "";
    if (is_front(elf_file_at(path)))
        path = format("%s/" FRONT_DRIVER_LINK, directory_of(path));
    if (path_is_private_link(path) && readlink(path, behind, sizeof behind - 1) > 0)
        path = behind;
    struct elf_file *file = elf_file_at(path);
    if (!is_real_library(file, TABLE_DRIVER))
        return NULL;
    struct driver *driver = NEW(struct driver, absolute_path(path), file, source, false, false);
    return driver;
}

const char *why_not_a_driver(struct elf_file *file)
{
    const struct object *object = elf_file_object(file);
    const char *problem = object ? object_mismatch(object, TABLE_DRIVER) : file->problem;
    return problem ? problem : "cannot be loaded";
}

static void add_driver(struct list *drivers, const char *path, const char *source, bool is_compat)
{
    struct driver *driver = driver_at(path, source);
    if (!driver)
        return;
    FOR_EACH (const struct driver, known, *drivers)
        if (known->file == driver->file)
            return;
    driver->is_compat = is_compat;
    driver->is_installed = is_compat && is_in_store(path);
    list_add(drivers, driver);
}

static bool note_driver(const char *path, enum source source, void *drivers)
{
    add_driver(drivers, path, source_label(TABLE_DRIVER, source), false);
    return false;
}

/* NVIDIA's container images keep it in compat/lib.real, and Jetson in compat_orin. */
static void add_compat_drivers(struct list *drivers)
{
    struct list installed = paths_in_stores("compat-*/lib/" DRIVER_SONAME);
    FOR_EACH (const char, path, installed)
        add_driver(drivers, path, "cudashim install", true);
    const struct {
        const char *root, *pattern;
    } places[] = {
        {getenv("CONDA_PREFIX"), "cuda-compat/libcuda.so.1"},
        {getenv("CUDA_PATH"), "compat{,_*}/libcuda.so.1"},
        {getenv("CUDA_HOME"), "compat{,_*}/libcuda.so.1"},
        {"/usr/local", "cuda*/compat{,_*}/{,lib.real/}libcuda.so.1"},
        {getenv("NVHPC_ROOT"), "cuda/*/compat/libcuda.so.1"},
        {"/opt/nvidia/hpc_sdk", "Linux_*/*/cuda/*/compat/libcuda.so.1"},
    };
    for (size_t place = 0; place < sizeof places / sizeof *places; place++) {
        struct list paths = paths_matching(places[place].root, places[place].pattern);
        FOR_EACH (const char, path, paths)
            add_driver(drivers, path, "forward compatibility", true);
    }
}

const struct list *machine_drivers(void)
{
    static struct list *drivers;
    if (!drivers) {
        search_each(TABLE_DRIVER, note_driver, CACHED(drivers));
        add_compat_drivers(drivers);
    }
    return drivers;
}

int driver_release(const struct driver *driver)
{
    return real_library_release(driver->file, TABLE_DRIVER);
}

const char *kernel_module_version(void)
{
    char version[64];
    FILE *file = fopen("/sys/module/nvidia/version", "re");
    bool was_read = file && fscanf(file, "%63s", version) == 1;
    if (file)
        fclose(file);
    return was_read ? format("%s", version) : NULL;
}

bool driver_matches_kernel_module(const struct driver *driver)
{
    char real[PATH_MAX];
    const char *version = kernel_module_version();
    return version && realpath(driver->path, real) &&
           strcmp(file_name_of(real), format("libcuda.so.%s", version)) == 0;
}

/* The note ends in JSON: {"format":1,"CUDA version":"13.2","driver":[535,570,580],...}. */
bool driver_suits_kernel_module(const struct driver *driver)
{
    static const char key[] = "\"driver\":[";
    const char *version = kernel_module_version();
    struct section note =
        object_section(elf_file_object(driver->file), ".note.cuda.fwd_compatibility");
    const char *list = note.bytes ? memmem(note.bytes, note.size, key, strlen(key)) : NULL;
    if (!version || !list)
        return true;
    list += strlen(key);
    char *branches = format("%.*s", (int)((const char *)note.bytes + note.size - list), list);
    for (long branch; (branch = strtol(branches, &branches, 10)); branches += *branches == ',')
        if (branch == strtol(version, NULL, 10))
            return true;
    return false;
}
