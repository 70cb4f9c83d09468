/* What to do about an analysis, best first: what is already installed, an upgrade, the shim. */
#include "cli/check/analysis.h"
#include "cli/installed.h"
#include "cli/output.h"
#include "image/identify.h"

#include <string.h>

struct shortfall {
    bool lacks[TABLE_COUNT];
    int total, served, emulable;
};

/* The oldest release among the libraries in use; 0 if one is absent. */
static int release_in_use(const struct analysis *analysis, enum table table)
{
    int oldest = analysis->providers[table].count ? NO_MAX_VERSION : 0;
    for (size_t at = 0; at < analysis->providers[table].count; at++) {
        int release = ((struct provider *)analysis->providers[table].items[at])->release;
        oldest = release < oldest ? release : oldest;
    }
    return oldest;
}

static struct shortfall shortfall_of(const struct analysis *analysis)
{
    struct shortfall shortfall = {0};
    for (size_t at = 0; at < analysis->findings.count; at++) {
        const struct finding *finding = analysis->findings.items[at];
        if (finding->outcome == OUTCOME_PRESENT)
            continue;
        shortfall.lacks[finding->table] |= finding->outcome == OUTCOME_MISSING;
        shortfall.lacks[TABLE_DRIVER] |=
            release_in_use(analysis, TABLE_DRIVER) < finding->driver_since;
        shortfall.total++;
        bool is_routed =
            finding->route != CUDASHIM_ROUTE_STUB && finding->route != CUDASHIM_ROUTE_UNKNOWN;
        bool still_fails = finding->outcome == OUTCOME_DRIVER_TOO_OLD &&
                           finding->route == CUDASHIM_ROUTE_FORWARDED;
        shortfall.served += is_routed && !still_fails;
        shortfall.emulable += finding->needs_emulation;
    }
    for (size_t at = 0; at < analysis->missing.count; at++)
        shortfall.lacks[((struct missing_library *)analysis->missing.items[at])->table] = true;
    return shortfall;
}

static struct elf_file *find_sufficient(const struct list *files, enum table table, int floor)
{
    for (size_t at = 0; at < files->count; at++)
        if (is_real_library(files->items[at], table) &&
            real_library_release(files->items[at], table) >= floor)
            return files->items[at];
    return NULL;
}

static bool advise_installed(struct list *advice, const struct analysis *analysis, enum table table)
{
    int floor = analysis->floors[table];
    if (table == TABLE_DRIVER ? analysis->supposes_driver : analysis->supposes_runtimes)
        return false;
    struct elf_file *file = find_sufficient(&analysis->runtimes_seen, table, floor);
    if (!file && !(file = find_sufficient(installed_libraries_of(table), table, floor)))
        return false;
    list_add(advice, format("Use the CUDA %s %s that is installed, but %s: LD_PRELOAD=%s",
                            release_text(real_library_release(file, table)),
                            table == TABLE_DRIVER ? "driver" : "runtime",
                            release_in_use(analysis, table) ? "hidden by an older one"
                                                            : "not where the loader looks",
                            quoted(file->path)));
    return true;
}

static void advise_upgrade(struct list *advice, const struct analysis *analysis, enum table table)
{
    const char *verb = release_in_use(analysis, table) ? "Upgrade to" : "Install";
    int floor = analysis->floors[table];
    if (table == TABLE_DRIVER)
        list_add(advice, format("%s an NVIDIA driver for CUDA %s or later.", verb,
                                release_text(floor ? floor : OLDEST_LISTED_DRIVER)));
    else
        list_add(advice, format("%s the CUDA %s runtime, or a later %d.x.", verb,
                                release_text(floor ? floor : table_major(table) * 1000),
                                table_major(table)));
}

static void advise_shim(struct list *advice, const struct analysis *analysis,
                        struct shortfall shortfall)
{
    int driver = release_in_use(analysis, TABLE_DRIVER);
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (driver && analysis->providers[table].count && table_major(table) > driver / 1000) {
            list_add(advice,
                     format("The shim cannot make a CUDA %d runtime work on a CUDA %d driver.",
                            table_major(table), driver / 1000));
            return;
        }
    int served = shortfall.served + shortfall.emulable;
    const char *effect =
        !driver && !served ? "It starts the program, which then finds no device"
        : served == shortfall.total
            ? "It serves every function that is missing"
            : format("It starts the program, and serves %d of the %d missing functions; "
                     "the others return an error if they are called",
                     served, shortfall.total);
    list_add(advice, format("Use the shim. %s: cudashim run %s-- PROGRAM", effect,
                            shortfall.emulable ? "--fallback emulate " : ""));
}

struct list analysis_advice(const struct analysis *analysis)
{
    struct list advice = {0};
    struct shortfall shortfall = shortfall_of(analysis);
    bool is_too_old[LIBRARY_COUNT], shim_applies = shortfall.total;
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        int release = release_in_use(analysis, table);
        shim_applies |= shortfall.lacks[table];
        is_too_old[table] = shortfall.lacks[table] &&
                            (!release || release < analysis->floors[table]) &&
                            !advise_installed(&advice, analysis, table);
    }
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        if (is_too_old[table])
            advise_upgrade(&advice, analysis, table);
    for (size_t at = 0; at < analysis->findings.count; at++) {
        const struct finding *finding = analysis->findings.items[at];
        if (!finding->since && finding->outcome == OUTCOME_MISSING)
            list_add(&advice,
                     format("Upgrade CUDA for %s, which is newer than this shim: it cannot help.",
                            finding->name));
    }
    if (shortfall.total && (analysis->notes[NOTE_UNLINKED_DRIVER].count ||
                            analysis->notes[NOTE_UNLINKED_RUNTIME].count))
        list_add(&advice, "Link the files that call CUDA with -lcuda, -lcudart or -lcudashim.");
    if (shim_applies)
        advise_shim(&advice, analysis, shortfall);
    for (size_t at = 0; at < analysis->missing.count; at++) {
        const struct missing_library *missing = analysis->missing.items[at];
        if (missing->table == TABLE_NONE)
            list_add(
                &advice,
                format("Install %s, or add its directory to LD_LIBRARY_PATH%s.", missing->name,
                       strcmp(missing->name, SHIM_SONAME) ? ": the shim does not cover it" : ""));
    }
    return advice;
}
