/* Kernels that a file compiles while it runs. NVRTC writes the PTX of its own release. */
#include "base/config.h"
#include "cli/causes/examine.h"
#include "cli/machine/compilers.h"
#include "cli/model/contents.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"

/* A file that can also ask for machine code may never give the driver PTX, and is not judged. */
void examine_compiling(struct examination *examination, const struct dependency *user)
{
    int driver = driver_in_use(examination);
    if (!driver || !contents_of(user->file)->takes_only_ptx)
        return;
    FOR_EACH (const char, name, user->file->needed) {
        const struct dependency *nvrtc = process_library(&examination->model->process, name);
        int release = nvrtc ? compiler_release(COMPILER_NVRTC, nvrtc->file) : 0;
        if (!release || ptx_version_of_driver(release) <= ptx_version_of_driver(driver))
            continue;
        struct cause *cause =
            blame_old_driver(examination, CAUSE_NEWER_COMPILER, user, release, true);
        cause->ptx_version = ptx_version_of_driver(release);
        cause->detail =
            format("NVRTC %s (%s)", release_text(release), short_path(nvrtc->file->path));
        cause->is_beyond_shim |= config_fallback() == FALLBACK_STUB;
        cause->is_lowering_untried = true;
        find_compiler(examination->analysis, cause);
        cause_add_name(cause, compiler_name(COMPILER_NVRTC));
        note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER], release);
    }
}
