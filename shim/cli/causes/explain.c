#include "cli/causes/explain.h"

#include "cli/machine/static_runtime.h"
#include "cli/model/contents.h"
#include "cli/model/copies.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

#include <stdlib.h>

const char *cause_code(enum cause_kind kind)
{
    static const char *const codes[CAUSE_KINDS] = {[CAUSE_MISSING_LIBRARY] = "missing-library",
                                                   [CAUSE_OFF_PATH] = "off-path",
                                                   [CAUSE_IMPORT_ORDER] = "import-order",
                                                   [CAUSE_WRONG_LIBRARY] = "wrong-library",
                                                   [CAUSE_OLD_LIBRARY] = "old-library",
                                                   [CAUSE_UNLINKED] = "unlinked",
                                                   [CAUSE_DRIVER_FAILS] = "driver-fails",
                                                   [CAUSE_UNSUPPORTED_GPU] = "unsupported-gpu",
                                                   [CAUSE_DRIVER_MAJOR] = "driver-major",
                                                   [CAUSE_OLD_DRIVER] = "old-driver",
                                                   [CAUSE_NO_CODE] = "no-code",
                                                   [CAUSE_NEWER_PTX] = "newer-ptx",
                                                   [CAUSE_COMPRESSION] = "compression",
                                                   [CAUSE_NEWER_COMPILER] = "newer-compiler",
                                                   [CAUSE_OLD_JITLINK] = "old-jitlink",
                                                   [CAUSE_UNREAD_CODE] = "unread-code"};
    return codes[kind];
}

struct list sorted_causes(struct list causes)
{
    struct list sorted = {0};
    for (enum cause_kind kind = 0; kind < CAUSE_KINDS; kind++)
        FOR_EACH (const struct cause, cause, causes)
            if (cause->kind == kind)
                list_add(&sorted, cause);
    return sorted;
}

const char *other_major_of(const struct analysis *analysis, const struct cause *cause)
{
    enum { REACH = 3 };
    const struct nvidia_library *library = nvidia_library_named(cause->name);
    int own = soname_major(cause->name);
    if (!library || library->ships == WITH_DRIVER || !own ||
        is_supposed(&analysis->question, cause->table))
        return NULL;
    for (int major = own + REACH; major >= own - REACH; major--) {
        const char *name =
            names_a_runtime(cause->name) && table_of_major(major) != TABLE_NONE
                ? table_soname(table_of_major(major))
                : format("%.*s.so.%d", (int)strcspn(cause->name, "."), cause->name, major);
        if (major != own && (dependency_find(cause->user, name)->file ||
                             copies_of(&analysis->roots, cause->user, name).count))
            return name;
    }
    return NULL;
}

/* The first that suffers, as the subject of a verb in the singular. */
static const char *users_of(const struct cause *cause)
{
    const char *first = short_path(cause->files.items[0]);
    return cause->files.count > 1
               ? format("%s (like %s)", first, counted(cause->files.count - 1, "other file"))
               : first;
}

/* What users see, and so search for. */
#define ERROR_35 "error 35, \"CUDA driver version is insufficient for CUDA runtime version\""
#define ERROR_209 "error 209, \"no kernel image is available for execution on the device\""
#define ERROR_222 "error 222, \"the provided PTX was compiled with an unsupported toolchain\""

static const char *why_it_won(const struct cause *cause)
{
    const struct dependency *library = cause->library;
    if (library->found_by == FOUND_BY_PRELOAD)
        return "LD_PRELOAD names it";
    if (library->root != cause->user->root && library->needed_by)
        return format("%s loads it first", owner_name(cause->model, library));
    switch (library->found_by) {
    case FOUND_BY_RPATH:
    case FOUND_BY_RUNPATH:
        return format("it is on the %s of %s",
                      library->found_by == FOUND_BY_RPATH ? "RPATH" : "RUNPATH",
                      short_path(library->run_path_owner->file->path));
    case FOUND_BY_LIBRARY_PATH:
        return "it is on LD_LIBRARY_PATH";
    case FOUND_IN_CACHE:
        return "the loader's cache lists it";
    case FOUND_IN_SYSTEM:
        return "it is in a system directory";
    case FOUND_BY_PATH:
        return "it is loaded by its path";
    default:
        return "it is the nearest copy";
    }
}

static const char *choice_text(const struct cause *cause)
{
    if (!cause->library || !cause->library->file)
        return "";
    return format(" That copy wins because %s%s.", why_it_won(cause),
                  cause->better ? format(", and it hides %s, which would do", cause->better) : "");
}

static const char *missing_text(const struct analysis *analysis, const struct cause *cause)
{
    if (cause->table == TABLE_DRIVER)
        return format("There is no NVIDIA driver, and %s needs its %s.", users_of(cause),
                      cause->name);
    const char *other = other_major_of(analysis, cause);
    return format("%s is not installed, and %s needs it.%s", cause->name, users_of(cause),
                  other ? format(" What is here is %s, which cannot take its place.", other) : "");
}

static const char *off_path_text(const struct cause *cause)
{
    const char *directory = directory_of(cause->better);
    if (cause->is_installed)
        return format("%s needs %s from %s, where only `cudashim run` looks.", users_of(cause),
                      some_of(&cause->names), directory);
    if (cause->table == TABLE_DRIVER && !cause->library)
        return format("The driver is in %s, where the loader does not look, so %s gets error 35.",
                      directory, users_of(cause));
    return format("%s needs %s from %s, where the loader does not look.", users_of(cause),
                  some_of(&cause->names), directory);
}

static const char *old_library_text(const struct cause *cause)
{
    const char *needs = cause->needs ? format(" (CUDA %s)", release_text(cause->needs)) : "";
    const char *copy = cause->library ? cause->library->file->path : "the supposed runtime";
    return format("%s needs %s%s, which %s%s lacks.%s", users_of(cause), some_of(&cause->names),
                  needs, copy, cause->has ? format(" (CUDA %s)", release_text(cause->has)) : "",
                  choice_text(cause));
}

static const char *driver_major_text(const struct cause *cause)
{
    int release = static_runtime_release(cause->user->file);
    if (cause->is_of_machine_code)
        return format("%s has machine code from CUDA %d, which the CUDA %s driver cannot load.",
                      users_of(cause), cause->needs / 1000, release_text(cause->has));
    return format("%s %s, and the driver is for CUDA %s: every call fails with " ERROR_35 ".",
                  users_of(cause),
                  release / 1000 == cause->needs / 1000
                      ? format("has a static CUDA %d runtime (%s or later)", release / 1000,
                               release_text(release))
                      : format("uses the CUDA %d runtime", cause->needs / 1000),
                  release_text(cause->has));
}

static const char *no_code_text(const struct cause *cause)
{
    return format("%s has no code for %s%s, so its kernels fail with " ERROR_209 ". It has %s.",
                  users_of(cause),
                  cause->suits_no_gpu ? "any GPU that this driver runs" : all_of(&cause->names),
                  cause->detail ? format(" in %s", cause->detail) : "",
                  cause->targets ? cause->targets
                                 : targets_text(&contents_of(cause->user->file)->kernels.targets));
}

static int compare_gpus(const void *one, const void *other)
{
    return strverscmp(*(char *const *)one, *(char *const *)other);
}

static const char *gpus_of(const struct cause *cause)
{
    qsort(cause->names.items, cause->names.count, sizeof(char *), compare_gpus);
    return all_of(&cause->names);
}

static const char *cure_text(const struct cause *cause)
{
    if (cause->needs_compiler)
        return format("That PTX cannot be lowered%s, so users need a compiler%s.",
                      cause->refusal ? format(" (%s)", cause->refusal) : "",
                      cause->compiler ? format(", as this machine has in %s", cause->compiler)
                                      : "");
    if (cause->is_lowering_untried && !cause->compiler)
        return "The shim lowers its version; if it has newer instructions, users need a compiler.";
    return "The shim cures that.";
}

static const char *repair_text(const struct cause *cause)
{
    return cause->detail ? format("The shim cannot cure that: %s.", cause->detail)
                         : cure_text(cause);
}

static const char *fault_text(const struct analysis *analysis, const struct cause *cause)
{
    switch (cause->kind) {
    case CAUSE_MISSING_LIBRARY:
        return missing_text(analysis, cause);
    case CAUSE_OFF_PATH:
        return off_path_text(cause);
    case CAUSE_IMPORT_ORDER:
        return format("%s needs %s from %s, and is imported before %s, which loads that.",
                      users_of(cause), some_of(&cause->names), directory_of(cause->better),
                      cause->detail);
    case CAUSE_WRONG_LIBRARY:
        return format("%s needs %s, and %s %s.%s", users_of(cause), cause->name,
                      cause->library->path, cause->detail, choice_text(cause));
    case CAUSE_OLD_LIBRARY:
        return old_library_text(cause);
    case CAUSE_UNLINKED:
        return format("%s calls %s, but nothing links the library that has %s.", users_of(cause),
                      some_of(&cause->names), cause->names.count > 1 ? "them" : "it");
    case CAUSE_DRIVER_FAILS:
        return format("The driver cannot start: %s.%s", cause->detail, choice_text(cause));
    case CAUSE_UNSUPPORTED_GPU:
        return format(
            "The CUDA %s driver cannot run an sm_%d GPU: %s.", release_text(cause->has), cause->gpu,
            cause->needs ? format("that needs CUDA %s or later", release_text(cause->needs))
                         : "NVIDIA has dropped it");
    case CAUSE_DRIVER_MAJOR:
        return driver_major_text(cause);
    case CAUSE_OLD_DRIVER:
        return format("%s needs a driver %s for %s, and the driver is for CUDA %s.",
                      users_of(cause),
                      cause->needs > cause->has ? format("of CUDA %s", release_text(cause->needs))
                                                : "that is newer than this shim",
                      some_of(&cause->names), release_text(cause->has));
    case CAUSE_NO_CODE:
        return no_code_text(cause);
    case CAUSE_NEWER_PTX:
        return format("On %s, %s has only PTX %s, and the CUDA %s driver compiles up to %s: its "
                      "kernels fail with " ERROR_222 ". %s",
                      gpus_of(cause), users_of(cause), ptx_version_text(cause->ptx_version),
                      release_text(cause->has), ptx_version_text(ptx_version_of_driver(cause->has)),
                      repair_text(cause));
    case CAUSE_NEWER_COMPILER:
        return format("%s compiles kernels with %s, which writes PTX %s, and the CUDA %s driver "
                      "compiles up to %s: they fail with " ERROR_222 ".%s",
                      users_of(cause), cause->detail, ptx_version_text(cause->ptx_version),
                      release_text(cause->has), ptx_version_text(ptx_version_of_driver(cause->has)),
                      cause->is_beyond_shim ? "" : format(" %s", cure_text(cause)));
    case CAUSE_OLD_JITLINK:
        return format("%s compiles kernels with %s, and may link them with %s (CUDA %s), which "
                      "refuses code that is newer than itself.",
                      users_of(cause), cause->detail, cause->library->file->path,
                      release_text(cause->has));
    case CAUSE_UNREAD_CODE:
        return format(
            "%s has kernels as LLVM's bitcode, which OpenMP compiles as it runs, so their "
            "files cannot tell whether they suit the GPU and the driver.",
            users_of(cause));
    default:
        return format("On %s, %s has only code with a compression that the CUDA %s driver cannot "
                      "read, so its kernels fail with \"device kernel image is invalid\". %s",
                      gpus_of(cause), users_of(cause), release_text(cause->has),
                      repair_text(cause));
    }
}

/* A doubt ends with what is not known. */
const char *cause_text(const struct analysis *analysis, const struct cause *cause)
{
    const char *unknown = "";
    if (cause->supposes_tegra_refuses)
        unknown = " That is so if a Jetson refuses the machine code of other GPUs, as Orin is "
                  "reported to.";
    else if (!cause->is_doubt || cause->kind == CAUSE_UNREAD_CODE || cause->user->file->is_plain)
        unknown = "";
    else if (cause->may_be_opened_first)
        unknown = " Python code that comes before it may open that copy.";
    else if (!is_certain(cause->model, cause->user))
        unknown = " That file may never be loaded.";
    else if (cause->kind == CAUSE_NO_CODE)
        unknown = " Another file of its package has such code, and may be chosen instead.";
    return format("%s%s", fault_text(analysis, cause), unknown);
}

static const char *machine_text(const struct question *question)
{
    struct list parts = {0};
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        if (question->supposed[table])
            list_add(&parts, format("%s %s", table == TABLE_DRIVER ? "driver" : "runtime",
                                    release_text(question->supposed[table])));
    for (size_t at = 0; at < question->gpu_count; at++)
        list_add(&parts, format("sm_%d", question->gpus[at]));
    return parts.count ? format("with %s", all_of(&parts))
           : question->supposes_driver || question->supposes_runtimes ? "there"
                                                                      : "here";
}

static const char scope[] =
    "That covers the libraries that it links, their symbols and its kernels, "
    "and not what it opens or compiles as it runs.";

static struct verdict verdict_with_no_cause(const struct analysis *analysis, const char *where)
{
    bool has_cuda = false;
    FOR_EACH (struct elf_file, file, analysis->files)
        has_cuda = has_cuda || uses_cuda(file);
    if (!has_cuda)
        return (struct verdict){
            .answer = ANSWER_YES,
            format("No CUDA function is imported. ELF files read: %zu.", analysis->files.count),
            scope};
    if (analysis->providers[TABLE_DRIVER].count && !has_provider(analysis, TABLE_DRIVER))
        return (struct verdict){
            .answer = ANSWER_PARTLY,
            format("It starts %s, but finds no GPU: there is no NVIDIA driver, which "
                   "a runtime reports as error 35.",
                   where)};
    if (analysis->no_device)
        return (struct verdict){
            .answer = ANSWER_PARTLY,
            format("It starts %s, but finds no GPU: %s.", where, analysis->no_device)};
    return (struct verdict){.answer = ANSWER_YES, format("It can run %s.", where), scope};
}

struct verdict verdict_of(const struct analysis *analysis)
{
    const char *where = machine_text(&analysis->question);
    if (!analysis->causes.count && analysis->roots.unreadable.count)
        return (struct verdict){.answer = ANSWER_PARTLY,
                                format("%s cannot be read; the others show no fault.",
                                       counted(analysis->roots.unreadable.count, "file"))};
    if (!analysis->causes.count && analysis->doubts.count)
        return (struct verdict){.answer = ANSWER_PARTLY, format("It may fail %s.", where)};
    if (!analysis->causes.count)
        return verdict_with_no_cause(analysis, where);
    bool is_emulable = true;
    bool is_served = true, has_shim = true, starts = true, depends_on_gpu = !analysis->gpu_count;
    FOR_EACH (const struct cause, cause, analysis->causes) {
        is_served &= cause_is_served(cause);
        is_emulable &= !cause->is_beyond_shim && (!cause->needs_compiler || cause->compiler) &&
                       cause->kind != CAUSE_MISSING_LIBRARY;
        FOR_EACH (const struct finding, finding, cause->findings)
            is_emulable &= finding_is_served(finding) || finding->needs_emulation;
        has_shim &= !cause->lacks_shim && !cause->needs_compat;
        starts &= !cause->is_beyond_shim && !cause->needs_compiler;
        depends_on_gpu &= cause->kind >= CAUSE_NO_CODE && cause->kind <= CAUSE_COMPRESSION &&
                          !cause->suits_no_gpu;
    }
    if (has_shim && is_served && analysis->doubts.count)
        return (struct verdict){
            .answer = ANSWER_PARTLY,
            format("It may fail %s, even with the shim that it already uses.", where)};
    if (has_shim && is_served)
        return (struct verdict){.answer = ANSWER_YES,
                                format("It can run %s, through the shim that it "
                                       "already uses.",
                                       where),
                                scope};
    if (has_shim && starts)
        return (struct verdict){.answer = ANSWER_PARTLY,
                                format("It starts %s, through the shim that it "
                                       "already uses, but some calls fail.",
                                       where)};
    return (struct verdict){
        .answer = is_served || is_emulable ? ANSWER_PARTLY : ANSWER_NO,
        format("It cannot run %s%s%s.", where, depends_on_gpu ? " on some GPUs" : "",
               is_served     ? " as it is, but it can under the shim"
               : is_emulable ? " as it is, but it can under the shim, with emulation"
                             : "")};
}
