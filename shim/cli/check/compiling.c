/* Kernels that a file compiles while it runs. NVRTC and NVVM write the PTX of their own release. */
#include "base/config.h"
#include "cli/check/contents.h"
#include "cli/check/copies.h"
#include "cli/check/examine.h"
#include "cli/check/phrases.h"
#include "cli/support/output.h"

struct compiler_copy {
    const struct dependency *library;
    int release;
};

static struct compiler_copy newer_of(struct compiler_copy known, enum compiler compiler,
                                     const struct dependency *library)
{
    int release = compiler_release(compiler, library->file);
    return release > known.release ? (struct compiler_copy){library, release} : known;
}

/* A file that opens a compiler by name may ask the loader, or look in NVIDIA's wheels and toolkits.
 * This gives the newer of those two, for the driver's own major if that is installed. */
static struct compiler_copy copy_for(const struct examination *examination,
                                     const struct dependency *user, enum compiler compiler)
{
    struct compiler_copy found = {0};
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (!found.release && contents_of(library->file)->is_nvidias)
            found = newer_of(found, compiler, library);
    int own = driver_in_use(examination) / 1000;
    int majors[] = {own, own + 1, own + 2, own - 1, own - 2};
    for (size_t at = 0; !found.release && at < sizeof majors / sizeof *majors; at++) {
        const char *name = compiler_soname(compiler, majors[at]);
        if (!name)
            continue;
        found = newer_of(found, compiler, dependency_find(user, name));
        found = newer_of(found, compiler, nearest_copy(&examination->analysis->roots, user, name));
    }
    /* NVIDIA's wheels for CUDA 11 and 12 have NVVM only under this name. */
    if (!found.release && compiler == COMPILER_NVVM)
        found = newer_of(found, compiler,
                         nearest_copy(&examination->analysis->roots, user, "libnvvm.so"));
    return found;
}

/* NVIDIA's rule for running on an older driver is to use machine code throughout. A package keeps
 * it if the library that has its kernels has them as machine code, and can ask NVRTC for more. */
static bool keeps_to_machine_code(const struct examination *examination,
                                  const struct dependency *user)
{
    FOR_EACH (const struct dependency, other, examination->libraries) {
        const struct contents *contents = contents_of(other->file);
        const struct list *targets = &contents->kernels.targets;
        if (contents->takes_cubins && targets->count && package_of(user->path) &&
            !((struct target *)targets->items[0])->ptx_version &&
            package_of(other->path) == package_of(user->path))
            return true;
    }
    return false;
}

static void examine_age(struct examination *examination, const struct dependency *user,
                        enum compiler compiler, struct compiler_copy copy)
{
    int driver = driver_in_use(examination), version = ptx_version_of_driver(copy.release);
    if (version <= ptx_version_of_driver(driver))
        return;
    bool is_sure = compiler == COMPILER_NVRTC && contents_of(user->file)->takes_only_ptx;
    if (!is_sure && compiler == COMPILER_NVRTC && keeps_to_machine_code(examination, user))
        return;
    struct cause *cause =
        blame_old_driver(examination, CAUSE_NEWER_COMPILER, user, copy.release, is_sure);
    cause->ptx_version = version;
    find_compiler(examination->analysis, cause);
    cause->detail = format("%s %s (%s)", compiler_name(compiler), release_text(copy.release),
                           short_path(copy.library->file->path));
    cause->is_beyond_shim |= config_fallback() == FALLBACK_STUB;
    cause_add_name(cause, compiler_name(compiler));
    if (is_sure)
        note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER], copy.release);
}

struct cause *blame_old_jitlink(struct examination *examination, const struct dependency *user,
                                enum compiler compiler, int release,
                                const struct dependency *linker, bool is_sure)
{
    int has = linker ? compiler_release(COMPILER_JITLINK, linker->file) : 0;
    if (!has || has >= release)
        return NULL;
    struct cause *cause =
        cause_for(examination, CAUSE_OLD_JITLINK, linker->file->path, user, is_sure);
    cause->name = compiler_soname(COMPILER_JITLINK, release / 1000);
    cause->library = linker;
    cause->has = has;
    cause->needs = release > cause->needs ? release : cause->needs;
    cause->detail = format("%s %s", compiler_name(compiler), release_text(release));
    cause->is_beyond_shim = true;
    cause_add_name(cause, cause->name);
    return cause;
}

static void blame_absence(struct examination *examination, const struct dependency *user,
                          enum compiler compiler)
{
    const char *name = compiler_soname(compiler, driver_in_use(examination) / 1000);
    struct cause *cause = cause_for(examination, CAUSE_MISSING_LIBRARY, name, user, false);
    cause->name = name;
    cause->is_beyond_shim = true;
    cause_add_name(cause, name);
}

/* The linker is often called from another file of the package than the compiler. */
static bool links_at_run_time(const struct examination *examination, const struct dependency *user)
{
    FOR_EACH (const struct dependency, other, examination->libraries)
        if (contents_of(other->file)->calls_compiler[COMPILER_JITLINK] &&
            package_of(other->path) == package_of(user->path))
            return true;
    return false;
}

void examine_compiling(struct examination *examination, const struct dependency *user)
{
    for (enum compiler compiler = 0; compiler < COMPILER_JITLINK; compiler++) {
        if (!contents_of(user->file)->calls_compiler[compiler] || !driver_in_use(examination))
            continue;
        struct compiler_copy copy = copy_for(examination, user, compiler);
        if (copy.release)
            examine_age(examination, user, compiler, copy);
        if (copy.release && links_at_run_time(examination, user))
            blame_old_jitlink(examination, user, compiler, copy.release,
                              copy_for(examination, user, COMPILER_JITLINK).library, false);
        if (!copy.release && contents_of(user->file)->uses_binding &&
            !examination->analysis->question.supposes_runtimes)
            blame_absence(examination, user, compiler);
    }
}
