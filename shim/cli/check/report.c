/* An analysis as a table, and as JSON. docs/command.md describes the fields. */
#include "cli/check/analysis.h"
#include "cli/output.h"
#include "image/identify.h"

#include <stdlib.h>
#include <string.h>

enum { FILES_FOR_A_NOTE = 3 };

static const struct {
    const char *code, *text;
} notes[NOTE_KINDS] = {
    [NOTE_STATIC_RUNTIME] = {"static-runtime",
                             "links cudart statically: the shim cannot see its runtime calls"},
    [NOTE_UNLINKED_DRIVER] = {"unlinked-driver", "calls the driver, but was never linked to it"},
    [NOTE_UNLINKED_RUNTIME] = {"unlinked-runtime",
                               "calls the runtime, but was never linked to one"},
    [NOTE_OTHER_MAJOR] =
        {"other-major",
         "needs a runtime of a major that the shim does not cover: its calls are not checked"},
    [NOTE_LINK_STUB] = {"link-stub",
                        "is the toolkit's link stub, not a driver: calls to it return 34"},
};

static const char *const outcomes[] = {"present", "missing", "driver-too-old"};

/* What is wrong comes first, and then the newest. */
static int compare_for_reading(const void *one, const void *other)
{
    const struct finding *first = *(void *const *)one, *second = *(void *const *)other;
    int order = (first->outcome == OUTCOME_PRESENT) - (second->outcome == OUTCOME_PRESENT);
    order = order ? order : (int)first->table - (int)second->table;
    order = order ? order : second->since - first->since;
    return order ? order : strcmp(first->name, second->name);
}

static struct list sorted_findings(const struct analysis *analysis)
{
    struct list findings = analysis->findings;
    if (findings.count)
        qsort(findings.items, findings.count, sizeof *findings.items, compare_for_reading);
    return findings;
}

/* What every release of a major has sets no floor worth naming. */
static bool sets_floor(const struct analysis *analysis, const struct finding *finding)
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
        for (size_t at = 0; at < analysis->providers[table].count; at++) {
            const struct provider *provider = analysis->providers[table].items[at];
            say("%-11s %-6s %-6s %s", table_label(table),
                analysis->floors[table] ? release_text(analysis->floors[table]) : "?",
                provider->release ? release_text(provider->release) : "none",
                provider->file      ? provider->file->path
                : provider->release ? "(supposed)"
                                    : "-");
        }
}

/* Where a whole library is absent, every function is missing, and to list them says nothing. */
static bool has_library(const struct analysis *analysis, enum table table)
{
    for (size_t at = 0; table != TABLE_NONE && at < analysis->providers[table].count; at++)
        if (((struct provider *)analysis->providers[table].items[at])->release)
            return true;
    return false;
}

static void print_functions(const struct analysis *analysis)
{
    static const char row[] = "%-38s %-11s %-6s %-15s %-10s %s%s";
    struct list findings = sorted_findings(analysis);
    size_t shown = 0, missing = 0;
    for (size_t at = 0; at < findings.count; at++) {
        const struct finding *finding = findings.items[at];
        missing += finding->outcome != OUTCOME_PRESENT;
        bool is_notable =
            finding->outcome != OUTCOME_PRESENT && has_library(analysis, finding->table);
        if (!is_notable && !sets_floor(analysis, finding))
            continue;
        if (!shown++) {
            say("%s", "");
            say(row, "FUNCTION", "LIBRARY", "SINCE", "WITHOUT SHIM", "WITH SHIM", "USED BY", "");
        }
        say(row, finding->name, table_label(finding->table),
            finding->since ? release_text(finding->since) : "?", outcomes[finding->outcome],
            route_name(finding->route), (char *)finding->files.items[0],
            and_more(finding->files.count - 1));
    }
    say("%s", "");
    say("CUDA functions used: %zu, of which %zu are not there without the shim. ELF files read: "
        "%zu.",
        findings.count, missing, analysis->files_read);
}

void analysis_print_text(const struct analysis *analysis)
{
    if (analysis->findings.count) {
        print_libraries(analysis);
        print_functions(analysis);
    } else {
        say("No CUDA function is imported. ELF files read: %zu.", analysis->files_read);
    }
    if (analysis->providers[TABLE_DRIVER].count && !has_library(analysis, TABLE_DRIVER))
        say("There is no driver, so there is no device. NVIDIA's runtime reports that as error "
            "35.");
    for (size_t at = 0; at < analysis->missing.count; at++) {
        const struct missing_library *missing = analysis->missing.items[at];
        say("Missing: %s, needed by %s", missing->name, missing->needed_by);
    }
    for (int kind = 0; kind < NOTE_KINDS; kind++) {
        const struct list *paths = &analysis->notes[kind];
        for (size_t at = 0; at < paths->count && at < FILES_FOR_A_NOTE; at++)
            say("Note: %s %s%s.", (char *)paths->items[at], notes[kind].text,
                at + 1 == FILES_FOR_A_NOTE && paths->count > FILES_FOR_A_NOTE
                    ? format(" (so do %zu more)", paths->count - FILES_FOR_A_NOTE)
                    : "");
    }
    struct list advice = analysis_advice(analysis);
    if (advice.count) {
        say("%s", "");
        say("What to do, best first:");
    }
    for (size_t at = 0; at < advice.count; at++)
        say("%2zu. %s", at + 1, (char *)advice.items[at]);
}

static void print_strings(const char *key, struct list strings)
{
    json_open(key, '[');
    for (size_t at = 0; at < strings.count; at++)
        json_string(NULL, strings.items[at]);
    json_close(']');
}

static void print_json_libraries(const struct analysis *analysis)
{
    json_open("libraries", '[');
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        for (size_t at = 0; at < analysis->providers[table].count; at++) {
            const struct provider *provider = analysis->providers[table].items[at];
            json_open_library(table);
            json_string("needs", release_text(analysis->floors[table]));
            json_string("version", release_text(provider->release));
            json_string("path", provider->file ? provider->file->path : NULL);
            json_close('}');
        }
    json_close(']');
}

static void print_json_functions(const struct analysis *analysis)
{
    struct list findings = sorted_findings(analysis);
    json_open("functions", '[');
    for (size_t at = 0; at < findings.count; at++) {
        const struct finding *finding = findings.items[at];
        json_open_library(finding->table);
        json_string("name", finding->name);
        json_string("since", release_text(finding->since));
        json_bool("sets_floor", sets_floor(analysis, finding));
        json_string("without_shim", outcomes[finding->outcome]);
        json_string("route", route_name(finding->route));
        print_strings("files", finding->files);
        json_close('}');
    }
    json_close(']');
}

static void print_pair(const char *key, const char *value, const char *other_key,
                       const char *other_value)
{
    json_open(NULL, '{');
    json_string(key, value);
    json_string(other_key, other_value);
    json_close('}');
}

void analysis_print_json(const struct analysis *analysis)
{
    json_open(NULL, '{');
    json_bool("ok", analysis_is_all_there(analysis) && !analysis->unreadable.count);
    json_number("files_read", (long)analysis->files_read);
    print_json_libraries(analysis);
    print_json_functions(analysis);
    json_open("missing_libraries", '[');
    for (size_t at = 0; at < analysis->missing.count; at++) {
        const struct missing_library *missing = analysis->missing.items[at];
        json_open(NULL, '{');
        json_string("name", missing->name);
        json_string("needed_by", missing->needed_by);
        json_bool("covered", missing->table != TABLE_NONE);
        json_close('}');
    }
    json_close(']');
    json_open("notes", '[');
    for (int kind = 0; kind < NOTE_KINDS; kind++)
        for (size_t at = 0; at < analysis->notes[kind].count; at++)
            print_pair("path", analysis->notes[kind].items[at], "kind", notes[kind].code);
    json_close(']');
    json_open("errors", '[');
    for (size_t at = 0; at < analysis->unreadable.count; at++) {
        const struct unreadable *unreadable = analysis->unreadable.items[at];
        print_pair("path", unreadable->path, "problem", unreadable->problem);
    }
    json_close(']');
    print_strings("advice", analysis_advice(analysis));
    json_close('}');
}
