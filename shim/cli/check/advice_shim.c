/* What `cudashim run` would do for the files. It is promised only where nothing else is in the way.
 */
#include "cli/check/advice.h"
#include "cli/check/phrases.h"
#include "cli/check/settings.h"
#include "cli/machine/compilers.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "find/search.h"

#include <stdlib.h>

struct offer {
    const struct cause *first; /* that the shim helps with */
    struct settings settings;  /* for what it cannot help with */
    struct list effects, findings;
    bool needs_stand_in[TABLE_COUNT];
    bool is_blocked, is_new, is_only_way, has_no_device, needs_compat, lowers_ptx;
};

/* run reads what its program needs, but not what that opens later. */
static bool is_opened_later(const struct cause *cause)
{
    return cause->user->root != cause->scene->process.program;
}

static void consider(struct offer *offer, const struct cause *cause)
{
    static const char *const effects[CAUSE_KINDS] = {
        [CAUSE_OFF_PATH] = "finds the library",
        [CAUSE_DRIVER_FAILS] = "takes a driver that starts",
        [CAUSE_NEWER_PTX] = "lowers the version of the PTX",
        [CAUSE_NEWER_COMPILER] = "lowers the version of the PTX",
        [CAUSE_LATE_LOOKUP] = "answers for the function that is looked up",
        [CAUSE_COMPRESSION] = "decompresses the kernels"};
    bool cannot_help =
        !cause->needs_compat &&
        (cause->is_beyond_shim || (cause->kind == CAUSE_OFF_PATH && cause->names.count > 1));
    if (cannot_help) {
        /* One doubt may be true and another not, so none stands in the way of the others. */
        offer->is_blocked |= !is_cured_by_settings(cause) && !cause->is_doubt;
        if (is_cured_by_settings(cause))
            settings_prefer(&offer->settings, cause, cause->better);
        return;
    }
    offer->first = offer->first ? offer->first : cause;
    offer->is_new |= cause->lacks_shim || cause->needs_compat;
    offer->is_only_way |= !is_cured_by_settings(cause);
    offer->needs_compat |= cause->needs_compat;
    if (cause->needs_compat) {
        list_add_once(&offer->effects, "uses the forward-compatibility driver that is installed");
        return;
    }
    if (effects[cause->kind])
        list_add_text_once(&offer->effects, effects[cause->kind]);
    offer->lowers_ptx |= cause->kind == CAUSE_NEWER_PTX || cause->kind == CAUSE_NEWER_COMPILER;
    if (cause->kind == CAUSE_LATE_LOOKUP)
        offer->is_new = offer->needs_stand_in[cause->table] = true;
    offer->has_no_device |= cause->kind == CAUSE_MISSING_LIBRARY;
    if (cause->kind <= CAUSE_OFF_PATH && cause->table != TABLE_DRIVER && is_opened_later(cause))
        offer->needs_stand_in[cause->table] = true;
    FOR_EACH (const struct finding, finding, cause->findings)
        if (!effects[cause->kind] || !finding_is_served(finding))
            list_add_once(&offer->findings, finding);
}

struct jitlink_search {
    int needs;
    const char *found;
};

static bool take_jitlink(const char *path, enum source source, void *context)
{
    (void)source;
    struct jitlink_search *search = context;
    struct elf_file *file = elf_file_at(path);
    search->found = compiler_release(COMPILER_JITLINK, file) >= search->needs ? file->path : NULL;
    return search->found;
}

/* Only a compiler can tell whether PTX uses an instruction that the driver lacks. */
static const char *jitlink_text(const struct analysis *analysis)
{
    int needs = 0;
    bool is_certain = false;
    FOR_EACH (const struct cause, cause, analysis->causes) {
        needs = cause->ptx_version && cause->needs > needs ? cause->needs : needs;
        is_certain |= cause->needs_jitlink;
    }
    const char *soname = format("libnvJitLink.so.%d", needs / 1000);
    const char *listed = getenv("CUDASHIM_JITLINK");
    struct jitlink_search search = {needs, NULL};
    if (listed && *listed)
        search_listed(listed, soname, take_jitlink, &search);
    else
        search_soname(soname, take_jitlink, &search);
    if (search.found)
        return format(". It compiles the kernels with %s", search.found);
    return format(". %s nvJitLink %s or later: " INSTALL_JITLINK,
                  is_certain ? "To link the kernels, it first needs"
                             : "For newer instructions, and to avoid the bugs of the driver's "
                               "older compiler, it takes",
                  release_text(needs));
}

static struct step refusal(const struct analysis *analysis)
{
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (cause->kind == CAUSE_DRIVER_MAJOR && !cause->better)
            return (struct step){
                format(
                    "The shim cannot make a CUDA %d runtime work on a CUDA %d driver%s",
                    cause->needs / 1000, cause->has / 1000,
                    table_of_major(cause->has / 1000) == TABLE_NONE
                        ? ""
                        : format(". A build for CUDA %d needs no newer driver", cause->has / 1000)),
                NULL};
    return (struct step){0};
}

struct step step_with_shim(const struct analysis *analysis)
{
    struct offer offer = {0};
    FOR_EACH (const struct cause, cause, analysis->causes)
        consider(&offer, cause);
    bool has_settings = offer.settings.preloads.count || offer.settings.directories.count;
    if (offer.is_blocked || !offer.first || (has_settings && !offer.is_only_way))
        return refusal(analysis);

    struct list stubs = {0};
    bool emulates = false;
    FOR_EACH (const struct finding, finding, offer.findings) {
        emulates |= finding->needs_emulation && !offer.has_no_device;
        if (!finding_is_served(finding) && !finding->needs_emulation)
            list_add(&stubs, finding->name);
        /* The shim does not export it, so the loader still refuses the file. */
        if (finding->route == CUDASHIM_ROUTE_UNKNOWN)
            return (struct step){
                format("The shim cannot help: %s is newer than this shim", finding->name), NULL};
    }
    if (!offer.is_new && !emulates)
        return (struct step){0};
    if (offer.findings.count && !stubs.count)
        list_add(&offer.effects, "serves every function that is missing");
    else if (offer.findings.count)
        list_add(&offer.effects, format("starts the program, in which %s %s an error if called",
                                        some_of(&stubs), stubs.count > 1 ? "return" : "returns"));

    const char *options = format("%s%s", emulates ? " --fallback emulate" : "",
                                 offer.needs_compat ? " --compat" : "");
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (offer.needs_stand_in[table])
            options = format("%s%s", options, stand_in_option(table));
    const char *command = offer.first->scene->command, *line = under_shim(options, command);
    return (struct step){
        format("Use the shim%s. It %s%s", command ? "" : " in this shell",
               offer.has_no_device ? "starts the program, which then finds no device"
                                   : all_of(&offer.effects),
               offer.lowers_ptx ? jitlink_text(analysis) : ""),
        command || !has_settings ? with_settings(&offer.settings, line)
                                 : format("%s; %s", with_settings(&offer.settings, NULL), line)};
}
