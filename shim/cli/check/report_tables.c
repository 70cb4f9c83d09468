/* The libraries, functions and kernels of an analysis, row by row. */
#include "cli/check/report.h"
#include "cli/model/contents.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"
#include "dispatch/route.h"
#include "image/identify.h"

#include <stdlib.h>
#include <string.h>

const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {"present", "missing", "driver-too-old"};
    return names[outcome];
}

static int compare_for_reading(const void *one, const void *other)
{
    const struct finding *first = *(void *const *)one, *second = *(void *const *)other;
    int order = (first->outcome == OUTCOME_PRESENT) - (second->outcome == OUTCOME_PRESENT);
    order = order ? order : (int)first->table - (int)second->table;
    order = order ? order : second->since - first->since;
    return order ? order : strcmp(first->name, second->name);
}

struct list sorted_findings(const struct analysis *analysis)
{
    struct list findings = analysis->findings;
    if (findings.count)
        qsort(findings.items, findings.count, sizeof *findings.items, compare_for_reading);
    return findings;
}

/* What every release of a major has sets no floor worth naming. */
bool sets_floor(const struct analysis *analysis, const struct finding *finding)
{
    enum table table = finding->table;
    int oldest = table == TABLE_DRIVER ? OLDEST_LISTED_DRIVER : table_major(table) * 1000;
    return table != TABLE_NONE && finding->since > oldest &&
           (finding->since == analysis->floors[table] ||
            finding->driver_since == analysis->floors[TABLE_DRIVER]);
}

static const char *and_more(size_t count)
{
    return count ? format(" and %zu more", count) : "";
}

static void print_libraries(const struct analysis *analysis)
{
    say("%-11s %-6s %-6s %s", "LIBRARY", "NEEDS", "HAS", "FROM");
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        FOR_EACH (const struct provider, provider, analysis->providers[table]) {
            say("%-11s %-6s %-6s %s", table_label(table),
                analysis->floors[table] ? release_text(analysis->floors[table]) : "?",
                provider->release ? release_text(provider->release) : "none",
                provider->file      ? provider->file->path
                : provider->release ? "(supposed)"
                                    : "-");
        }
}

static void print_functions(const struct analysis *analysis)
{
    static const char row[] = "%-38s %-11s %-6s %-15s %-10s %s%s";
    struct list findings = sorted_findings(analysis);
    size_t shown = 0, missing = 0;
    FOR_EACH (const struct finding, finding, findings) {
        missing += finding->outcome != OUTCOME_PRESENT;
        /* Where a whole library is absent, to list its functions says nothing. */
        bool is_notable =
            finding->outcome != OUTCOME_PRESENT && has_provider(analysis, finding->table);
        if (!is_notable && !sets_floor(analysis, finding))
            continue;
        if (!shown++) {
            say("%s", "");
            say(row, "FUNCTION", "LIBRARY", "SINCE", "WITHOUT SHIM", "WITH SHIM", "USED BY", "");
        }
        say(row, finding->name, table_label(finding->table),
            finding->since ? release_text(finding->since) : "?", outcome_name(finding->outcome),
            route_name(finding->route), (char *)finding->files.items[0],
            and_more(finding->files.count - 1));
    }
    say("%s", "");
    say("CUDA functions used: %zu, of which %zu are not there without the shim. ELF files read: "
        "%zu.",
        findings.count, missing, analysis->files.count);
}

void print_tables(const struct analysis *analysis)
{
    if (analysis->findings.count) {
        say("%s", "");
        print_libraries(analysis);
        print_functions(analysis);
    }
    size_t shown = 0;
    FOR_EACH (struct elf_file, file, analysis->files) {
        const struct list *targets = &contents_of(file)->kernels.targets;
        if (targets->count && !shown++) {
            say("%s", "");
            say("KERNELS");
        }
        if (targets->count)
            say("%s: %s", file->path, targets_text(targets));
    }
}
