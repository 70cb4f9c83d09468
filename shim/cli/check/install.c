#include "cli/check/install.h"

#include "base/settings.h"
#include "cli/check/nvidia_libraries.h"
#include "cli/check/settings.h"
#include "cli/machine/loader_places.h"
#include "cli/machine/static_runtime.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* From CUDA 13, the toolkit's wheels have no suffix, and share one directory. */
enum {
    FIRST_WHEELS = 11,
    FIRST_WHEEL_RELEASE = 11070,
    FIRST_SHARED_DIRECTORY = 13,
    FIRST_SPLIT_CONDA = 12
};

struct installer {
    bool is_conda;
    const char *command; /* up to the packages */
    const char *root;    /* conda's prefix, or the directory that gets nvidia/ */
};

static bool exists(const char *directory, const char *name)
{
    return directory && access(format("%s/%s", directory, name), F_OK) == 0;
}

static const char *conda_prefix_above(const char *path)
{
    for (path = absolute_path(path); *(path = directory_of(path)) == '/';)
        if (exists(path, "conda-meta"))
            return path;
    return NULL;
}

/* Where NVIDIA's wheels already are, more of them belong, even in a conda environment. */
static struct installer installer_for(const struct cause *cause)
{
    const struct member *member = member_of(cause->scene, cause->user);
    const struct package *package = member ? member->package : package_of(cause->user->path);
    const struct site *site = package ? package->site : NULL;
    bool is_installed = site && has_suffix(site->path, "-packages");
    FOR_EACH (const struct site, active, *active_sites())
        if (!is_installed && has_suffix(active->path, "-packages"))
            site = active;
    const char *prefix = conda_prefix_above(site ? site->path : cause->user->file->path);
    if (!prefix && !site && exists(getenv("CONDA_PREFIX"), "conda-meta"))
        prefix = getenv("CONDA_PREFIX");
    if (prefix && !(site && exists(site->path, "nvidia")))
        return (struct installer){
            true, format("conda install -p %s -c conda-forge", quoted(prefix)), prefix};
    const char *python = site ? site_interpreter(site) : NULL;
    if (python && has_suffix(site->path, "-packages"))
        return (struct installer){false, format("%s -m pip install --upgrade", quoted(python)),
                                  site->path};
    const char *root = absolute_path("cuda-libraries");
    return (struct installer){false, format("pip install --upgrade --target %s", quoted(root)),
                              root};
}

/* CUPTI of CUDA 11, and NVRTC's built-in functions, have another SONAME in each release. */
static int release_in_soname(const char *name)
{
    const char *suffix = strstr(name, ".so.");
    bool has_own = has_prefix(name, "libcupti.so.11.") || has_prefix(name, "libnvrtc-builtins.so.");
    int release = has_own ? setting_parse(SETTING_MAX_VERSION, suffix + strlen(".so.")) : 0;
    return release == SETTING_INVALID || release == NO_MAX_VERSION ? 0 : release;
}

static int major_of(const struct cause *cause)
{
    int likely = static_runtime_release(cause->user->file) / 1000;
    FOR_EACH (const struct dependency, library, cause->scene->process.loaded)
        if (!likely)
            likely = table_major(table_named(library->name));
    return cuda_major_of(cause->name, likely);
}

/* NVIDIA's wheels begin with CUDA 11.7, and some libraries got one only later. */
static bool was_never_packaged(const struct cause *cause, const struct nvidia_library *library)
{
    static const char *const names[] = {"libcudnn.so.7", "libcusolver.so.10", "libcusolverMg.so.10",
                                        "libnvrtc.so.11.0", "libnvrtc.so.11.1"};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++)
        if (strcmp(cause->name, names[at]) == 0)
            return true;
    if (release_in_soname(cause->name))
        return release_in_soname(cause->name) < FIRST_WHEEL_RELEASE;
    return major_of(cause) == 11 &&
           (strcmp(library->stem, "cufile") == 0 || strcmp(library->stem, "cusparseLt") == 0);
}

bool is_installable(const struct cause *cause)
{
    const struct nvidia_library *library = nvidia_library_named(cause->name);
    /* A renamed copy came with its package, and no other has that name. */
    bool is_renamed =
        !library || !has_prefix(cause->name, format("%s.so.", part_name(cause->name)));
    return library && library->conda && major_of(cause) >= FIRST_WHEELS &&
           !was_never_packaged(cause, library) &&
           (!is_renamed || (cause->kind == CAUSE_OLD_LIBRARY && cause->table != TABLE_NONE));
}

static const char *wheel_of(const struct cause *cause, const struct nvidia_library *library)
{
    int major = major_of(cause), own = soname_major(cause->name);
    bool is_apart = library->ships == ADD_ON && strcmp(library->stem, "cufile") != 0;
    char *name = library->wheel ? format("nvidia-%s", library->wheel) : format("%s", library->stem);
    for (char *line; (line = strchr(name, '_'));)
        *line = '-';
    const char *version = own > 1 || !library->wheel ? format("==%d.*", own) : "";
    if (release_in_soname(cause->name))
        version = format("==%s.*", release_text(release_in_soname(cause->name)));
    else if (cause->needs)
        version = format(">=%s,<%d", release_text(cause->needs), own + 1);
    else if (strcmp(library->stem, "nvToolsExt") == 0)
        version = "<12.9"; /* later ones have only the headers' own library */
    return format("%s%s%s", name,
                  major < FIRST_SHARED_DIRECTORY || is_apart ? format("-cu%d", major) : "",
                  version);
}

static const char *wheel_directory(const struct cause *cause, const struct nvidia_library *library)
{
    int major = major_of(cause);
    bool is_apart = library->ships == ADD_ON && strcmp(library->stem, "cufile") != 0 &&
                    strcmp(library->stem, "cusparseLt") != 0;
    if (!library->wheel)
        return format("%s/lib", library->stem);
    return major < FIRST_SHARED_DIRECTORY || is_apart ? format("nvidia/%s/lib", library->wheel)
                                                      : format("nvidia/cu%d/lib", major);
}

static const char *conda_package(const struct cause *cause, const struct nvidia_library *library)
{
    int major = major_of(cause), own = soname_major(cause->name);
    bool is_bundled = major < FIRST_SPLIT_CONDA && library->ships == WITH_TOOLKIT;
    const char *name = is_bundled ? "cudatoolkit" : library->conda;
    own = is_bundled ? major : own;
    if (release_in_soname(cause->name))
        return format("%s=%s", name, release_text(release_in_soname(cause->name)));
    return cause->needs ? format("%s>=%s,<%d", name, release_text(cause->needs), own + 1)
           : own > 1    ? format("%s=%d", name, own)
                        : name;
}

/* Whether a run path that serves the user has that directory, which may not exist yet. */
static bool is_on_run_path(const struct dependency *user, const char *root, const char *below)
{
    const struct dependency *owners[] = {user, user->root, user->program};
    char real[PATH_MAX];
    for (size_t at = 0; at < (user->file->runpath ? 1 : 3) && owners[at]; at++)
        FOR_EACH (const struct directory, directory, owners[at]->run_path) {
            int length = (int)strlen(directory->path) - (int)strlen(below);
            if (has_suffix(directory->path, below) && (!at || owners[at]->file->rpath) &&
                realpath(format("%.*s", length, directory->path), real) && strcmp(real, root) == 0)
                return true;
        }
    return false;
}

const char *install_command(const struct list *causes)
{
    struct installer installer = installer_for(causes->items[0]);
    struct settings settings = {0};
    const char *command = installer.command;
    FOR_EACH (const struct cause, cause, *causes) {
        const struct nvidia_library *library = nvidia_library_named(cause->name);
        const char *package =
            quoted(installer.is_conda ? conda_package(cause, library) : wheel_of(cause, library));
        if (!strstr(command, format(" %s", package)))
            command = format("%s %s", command, package);
        const char *below = installer.is_conda ? "lib" : wheel_directory(cause, library);
        const char *path =
            format("%s/%s/%s", installer.root, below,
                   cause->table == TABLE_NONE ? cause->name : table_soname(cause->table));
        bool replaces = cause->library && cause->library->found_by != FOUND_NOWHERE &&
                        cause->library->file == elf_file_at(path);
        if (cause->library ? !replaces : !is_on_run_path(cause->user, installer.root, below))
            settings_prefer(&settings, cause, path);
    }
    int major = major_of(causes->items[0]);
    if (installer.is_conda && major >= FIRST_SPLIT_CONDA)
        command = format("%s cuda-version=%d", command, major);
    const char *export = with_settings(&settings, NULL);
    return *export ? format("%s && %s", command, export) : command;
}
