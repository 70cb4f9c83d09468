/* The verdict, then each cause once, then the steps; and last, what is merely worth knowing. */
#include "cli/check/report.h"

#include "cli/causes/advice.h"
#include "cli/causes/explain.h"
#include "cli/machine/gpu_support.h"
#include "cli/model/contents.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"

static void print_steps(struct list steps)
{
    if (steps.count) {
        say("%s", "");
        say("What to do, best first:");
    }
    size_t number = 0;
    FOR_EACH (const struct step, step, steps)
        print_step(format("%2zu.", ++number), step);
}

static void add_libraries(struct list *lines, const struct analysis *analysis)
{
    struct list needs = {0}, has = {0};
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        const char *label = table == TABLE_DRIVER ? "driver" : "runtime";
        int floor = analysis->floors[table];
        const char *number = table == TABLE_DRIVER ? driver_number(floor) : NULL;
        if (floor)
            list_add(&needs, format("%s %s%s", label, release_text(floor),
                                    number ? format(" (%s)", number) : ""));
        FOR_EACH (const struct provider, provider, analysis->providers[table]) {
            const char *text = provider->release
                                   ? format("%s %s", label, release_text(provider->release))
                                   : format("no %s", table_label(table));
            list_add_text_once(&has, text);
        }
    }
    for (size_t at = 0; at < analysis->gpu_count; at++)
        list_add(&has, format("an sm_%d GPU", analysis->gpus[at]));
    if (needs.count)
        list_add(lines, format("Needs %s; has %s.", all_of(&needs), all_of(&has)));
}

static void add_kernels(struct list *lines, const struct analysis *analysis)
{
    struct list own = {0}, others = {0};
    struct map asked = {0};
    FOR_EACH (const struct root, root, analysis->roots.all)
        if (root->is_named || !contents_of(root->file)->is_nvidias)
            *map_place(&asked, root->file->path) = (void *)root;
    FOR_EACH (struct elf_file, file, analysis->files)
        FOR_EACH (const struct target, target, contents_of(file)->kernels.targets)
            targets_add(map_get(&asked, file->path) ? &own : &others, target);
    if (own.count)
        list_add(lines, format("Kernels: %s.", targets_text(&own)));
    if (others.count)
        list_add(lines, format("Kernels of the libraries: %s.", targets_text(&others)));
}

/* Without --verbose, the first note of a kind stands for the others. */
static void add_notes(struct list *lines, const struct analysis *analysis, bool is_verbose)
{
    struct map by_kind = {0};
    FOR_EACH (const struct note, note, analysis->notes)
        if (!note->is_minor)
            list_add(map_list(&by_kind, note->kind), note);
    FOR_EACH (const struct note, note, analysis->notes) {
        const struct list *alike = map_list(&by_kind, note->kind);
        bool has_more = !is_verbose && alike->count > 1;
        if (is_verbose || (alike->count && alike->items[0] == note))
            list_add(lines, format("Note%s: %s%s",
                                   has_more ? format(" (1 of %zu)", alike->count) : "", note->text,
                                   strstr(note->text, format(": %s ", own_command())) ||
                                           strstr(note->text, ": eval ")
                                       ? ""
                                       : "."));
    }
}

void print_report(const struct analysis *analysis, bool is_verbose)
{
    static const char *const colours[] = {
        [ANSWER_YES] = "1;32", [ANSWER_PARTLY] = "1;33", [ANSWER_NO] = "1;31"};
    struct verdict verdict = verdict_of(analysis);
    say_in_colour(colours[verdict.answer], verdict.text);
    print_causes(analysis, analysis->causes, is_verbose);
    if (analysis->causes.count && analysis->doubts.count)
        say("It may also fail for these reasons:");
    print_causes(analysis, analysis->doubts, is_verbose);
    print_steps(steps_for(analysis));

    struct list lines = {0};
    if (verdict.scope)
        list_add(&lines, verdict.scope);
    add_libraries(&lines, analysis);
    add_kernels(&lines, analysis);
    add_notes(&lines, analysis, is_verbose);
    if (lines.count && analysis->causes.count + analysis->doubts.count)
        say("%s", "");
    FOR_EACH (const char, line, lines)
        say("%s", line);
    if (is_verbose)
        print_tables(analysis);
}
