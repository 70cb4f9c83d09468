#include "cli/causes/advice.h"
#include "cli/causes/explain.h"
#include "cli/check/report.h"
#include "cli/machine/static_runtime.h"
#include "cli/model/contents.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"
#include "dispatch/route.h"

static void print_libraries(const struct analysis *analysis)
{
    json_open("libraries", '[');
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        FOR_EACH (const struct provider, provider, analysis->providers[table]) {
            json_open_library(table);
            json_string("needs", release_text(analysis->floors[table]));
            json_string("version", release_text(provider->release));
            json_string("path", provider->file ? provider->file->path : NULL);
            json_close('}');
        }
    json_close(']');
}

static void print_functions(const struct analysis *analysis)
{
    struct list findings = sorted_findings(analysis);
    json_open("functions", '[');
    FOR_EACH (const struct finding, finding, findings) {
        json_open_library(finding->table);
        json_string("name", finding->name);
        json_string("since", release_text(finding->since));
        json_bool("sets_floor", sets_floor(analysis, finding));
        json_string("without_shim", outcome_name(finding->outcome));
        json_string("route", route_name(finding->route));
        json_strings("files", finding->files);
        json_close('}');
    }
    json_close(']');
}

static void print_missing(const struct analysis *analysis)
{
    json_open("missing_libraries", '[');
    FOR_EACH (const struct missing_library, missing, analysis->missing) {
        json_open(NULL, '{');
        json_string("name", missing->name);
        json_string("needed_by", missing->needed_by);
        json_bool("covered", missing->table != TABLE_NONE);
        json_string("directory", missing->directory);
        json_close('}');
    }
    json_close(']');
}

static void print_kernels_of(const struct elf_file *file, const struct list *targets)
{
    json_open(NULL, '{');
    json_string("path", file->path);
    json_open("architectures", '[');
    FOR_EACH (const struct target, target, *targets)
        if (!target->ptx_version)
            json_string(NULL, target_name(target));
    json_close(']');
    json_open("ptx", '[');
    FOR_EACH (const struct target, target, *targets)
        if (target->ptx_version) {
            json_open(NULL, '{');
            json_string("architecture", target_name(target));
            json_string("version", ptx_version_text(target->ptx_version));
            json_close('}');
        }
    json_close(']');
    json_close('}');
}

static void print_contents(const struct analysis *analysis)
{
    json_open("kernels", '[');
    FOR_EACH (struct elf_file, file, analysis->files)
        if (contents_of(file)->kernels.targets.count)
            print_kernels_of(file, &contents_of(file)->kernels.targets);
    json_close(']');
    json_open("static_runtimes", '[');
    FOR_EACH (struct elf_file, file, analysis->files)
        if (has_static_runtime(file)) {
            json_open(NULL, '{');
            json_string("path", file->path);
            json_string("version", release_text(static_runtime_release(file)));
            json_close('}');
        }
    json_close(']');
}

static void print_notes(const struct analysis *analysis)
{
    json_open("notes", '[');
    FOR_EACH (const struct note, note, analysis->notes) {
        json_open(NULL, '{');
        json_string("path", note->path);
        json_string("kind", note->kind);
        json_string("text", note->text);
        json_close('}');
    }
    json_close(']');
    json_open("errors", '[');
    FOR_EACH (const struct unreadable, unreadable, analysis->roots.unreadable) {
        json_open(NULL, '{');
        json_string("path", unreadable->path);
        json_string("problem", unreadable->problem);
        json_close('}');
    }
    json_close(']');
}

void print_json_fields(const struct analysis *analysis)
{
    json_bool("ok", analysis_passes(analysis));
    json_string("verdict", verdict_of(analysis).text);
    json_number("files_read", (long)analysis->files.count);
    print_json_causes(analysis, "causes", analysis->causes);
    print_json_causes(analysis, "doubts", analysis->doubts);
    print_libraries(analysis);
    print_functions(analysis);
    print_missing(analysis);
    print_contents(analysis);
    print_notes(analysis);
    print_json_steps(steps_for(analysis));
}
