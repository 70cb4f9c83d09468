/* What `cudashim run` would do for the files. It is promised only where nothing else is in the way.
 */
#include "cli/causes/advice.h"
#include "cli/causes/settings.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "serve/kernels/compilers.h"

struct offer {
    const struct cause *first; /* that the shim helps with */
    struct settings settings;  /* for what it cannot help with */
    struct list effects, findings;
    bool needs_stand_in[TABLE_COUNT];
    bool is_blocked, needs_run, is_new, is_only_way, has_no_device, needs_compat,
        needs_compat_option;
};

bool is_opened_later(const struct cause *cause)
{
    return cause->user->root != cause->model->process.program;
}

static void consider(struct offer *offer, const struct cause *cause)
{
    static const char *const effects[CAUSE_KINDS] = {
        [CAUSE_OFF_PATH] = "finds the library",
        [CAUSE_DRIVER_FAILS] = "takes a driver that starts",
        [CAUSE_COMPRESSION] = "decompresses the kernels"};
    bool cannot_help =
        !cause->needs_compat &&
        (cause->is_beyond_shim || (cause->needs_compiler && !cause->compiler) ||
         (cause->kind == CAUSE_OFF_PATH && cause->names.count > 1 && !cause->is_installed));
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
    offer->needs_compat_option |= cause->needs_compat_option;
    if (cause->needs_compat) {
        list_add_once(&offer->effects, "uses the forward-compatibility driver that is installed");
        return;
    }
    if (effects[cause->kind])
        list_add_text_once(&offer->effects, effects[cause->kind]);
    if (cause->kind == CAUSE_NEWER_PTX || cause->kind == CAUSE_NEWER_COMPILER)
        list_add_text_once(&offer->effects,
                           cause->compiler ? format("compiles the kernels with %s", cause->compiler)
                                           : "lowers the version of the PTX");
    offer->needs_run |= cause->is_installed;
    offer->has_no_device |= cause->kind == CAUSE_MISSING_LIBRARY;
    if (cause->kind <= CAUSE_OFF_PATH && cause->table != TABLE_DRIVER && !cause->is_installed &&
        is_opened_later(cause))
        offer->needs_stand_in[cause->table] = true;
    FOR_EACH (const struct finding, finding, cause->findings)
        if (!effects[cause->kind] || !finding_is_served(finding))
            list_add_once(&offer->findings, finding);
}

/* A driver loads no machine code from a compiler of a later major than its own. */
bool would_gain_by_compiler(const struct cause *cause)
{
    return cause->ptx_version && !cause->compiler && !cause->better &&
           (!cause->is_beyond_shim || cause->needs_compiler) &&
           cause->needs / 1000 == cause->has / 1000 &&
           (!cause->needs_linker || cause->needs >= FIRST_JITLINK);
}

struct step step_with_shim(const struct analysis *analysis)
{
    struct offer offer = {0};
    FOR_EACH (const struct cause, cause, analysis->causes)
        consider(&offer, cause);
    bool has_settings = offer.settings.preloads.count || offer.settings.directories.count;
    if (offer.is_blocked || !offer.first || (has_settings && !offer.is_only_way))
        return (struct step){0};

    struct list stubs = {0};
    bool emulates = false;
    FOR_EACH (const struct finding, finding, offer.findings) {
        emulates |= finding->needs_emulation && !offer.has_no_device;
        if (!finding_is_served(finding) && !finding->needs_emulation)
            list_add(&stubs, finding->name);
        /* The shim does not export it, so the loader still refuses the file. */
        if (finding->route == CUDASHIM_ROUTE_UNKNOWN)
            return (struct step){
                format("The shim cannot help: %s is newer than this shim", finding->name), NULL,
                NULL};
    }
    if (!offer.is_new && !emulates)
        return (struct step){0};
    if (offer.findings.count && !stubs.count)
        list_add(&offer.effects, "serves every function that is missing");
    else if (offer.findings.count)
        list_add(&offer.effects, format("starts the program, in which %s %s an error if called",
                                        some_of(&stubs), stubs.count > 1 ? "return" : "returns"));

    const char *options = format("%s%s", emulates ? " --fallback emulate" : "",
                                 offer.needs_compat_option ? " --compat" : "");
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (offer.needs_stand_in[table])
            options = format("%s%s", options, stand_in_option(table));
    /* The variables of `env` name no installed driver, and serve no library that a program links.
     */
    const char *command = offer.first->model->command;
    if (!command && (offer.needs_run || offer.needs_compat))
        command = ANY_COMMAND;
    const char *line = under_shim(options, command);
    return (struct step){
        format("Use the shim%s. It %s", command ? "" : " in this shell",
               offer.has_no_device ? "starts the program, which then finds no device"
                                   : all_of(&offer.effects)),
        command || !has_settings ? with_settings(&offer.settings, line)
                                 : format("%s; %s", with_settings(&offer.settings, NULL), line),
        NULL};
}
