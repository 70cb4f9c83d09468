#include "cli/run/prepare.h"

#include "base/log.h"
#include "base/record.h"
#include "cli/machine/drivers.h"
#include "cli/machine/program.h"
#include "cli/machine/two_runtimes.h"
#include "cli/run/driver_directory.h"
#include "cli/run/plan_driver.h"
#include "cli/run/plan_libraries.h"
#include "cli/run/plan_runtimes.h"
#include "cli/support/environment.h"
#include "cli/support/names.h"
#include "cli/support/paths.h"
#include "image/identify.h"

#include <stdlib.h>

/* What an outer `run` has put there. Returns the variable as it was, or NULL if it has none. */
static const char *remove_own_preloads(void)
{
    const char *list = getenv("LD_PRELOAD"), *whole = list ? format("%s", list) : NULL, *kept = "";
    bool has_own = false;
    for (struct text entry; text_next(&list, ": ", &entry);) {
        const char *name = string_of(entry);
        struct elf_file *file = dependency_find(program_libraries(NULL).items[0], name)->file;
        if (is_of_cudashim(file))
            has_own = true;
        else
            kept = format("%s%s%s", kept, *kept ? ":" : "", name);
    }
    if (has_own)
        set_variable("LD_PRELOAD", kept);
    return has_own ? whole : NULL;
}

static bool lacks_a_function(const struct list *loaded)
{
    FOR_EACH (const struct dependency, library, *loaded) {
        if (!library->file)
            continue;
        FOR_EACH (const struct import, import, library->file->imports) {
            bool is_defined = false;
            FOR_EACH (const struct dependency, other, *loaded)
                is_defined |= other->file && elf_file_exports(other->file, import->name);
            if (!is_defined)
                return true;
        }
    }
    return false;
}

/* A program that lacks a function needs the preload more than it needs two runtimes. */
static const char *why_no_preload(const struct list *loaded)
{
    struct second_runtime second = second_runtime_among(loaded);
    return second.path && !lacks_a_function(loaded) ? second.text : NULL;
}

/* The shim's own default for this option gives way to a program that has defaults of its own. A
 * later option wins, so the user's own stand. */
static void allow_address_sanitizer(void)
{
    const char *options = getenv("ASAN_OPTIONS");
    if (!options || !strstr(options, "verify_asan_link_order"))
        add_to_path("ASAN_OPTIONS", AT_START, "verify_asan_link_order=0");
}

/* The job may change its directory before it has anything to record. */
static void anchor_record_directory(void)
{
    struct text directory = text_of_variable(RECORD_VARIABLE);
    if (directory.length && *directory.start != '/')
        set_variable(RECORD_VARIABLE, absolute_path(string_of(directory)));
}

void prepare_environment(struct plan *plan, const char *command)
{
    anchor_record_directory();
    plan->libraries = own_libraries();
    plan->program = command ? program_of(command) : NULL;
    const char *outer = remove_own_preloads();
    withdraw_installed_driver();
    plan->loaded = program_libraries(plan->program);

    const char *problem = why_shim_cannot_load(plan->program);
    if (problem) {
        log_line(LOG_INFO, CLIPPED " %s, so it runs without the shim", plan->program, problem);
        return;
    }
    plan_needed_libraries(plan);
    if (plan->preloads && (problem = why_no_preload(&plan->loaded))) {
        log_line(LOG_INFO, "%s, so the shim is not preloaded", problem);
        plan->preloads = false;
    }
    if (plan->preloads && outer)
        set_variable("LD_PRELOAD", outer);
    plan_preload(plan, own_preload(SHIM_SONAME));
    if (plan->preloads)
        allow_address_sanitizer();
    plan_driver(plan);
    plan_runtimes(plan);
    plan_later_libraries(plan);
}
