#include "cli/why/summary.h"

#include "cli/machine/driver_trial.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/options.h"
#include "cli/support/output.h"
#include "cli/why/record_reader.h"
#include "cli/why/wording.h"

#include <errno.h>

/* One thing that befell one program, in however many processes. */
struct tally {
    const char *program, *text;
    enum event event;
    size_t processes, latest_process;
    long first_time, last_time;
    struct list names, hosts, jobs, users;
};

struct summary {
    struct record_counts counts;
    struct list helped, failed;
    struct map texts, sentences, tallies, listed;
    size_t process; /* counts up whenever a line is of another process than the one before */
};

static const char *call_text(const struct event_record *record)
{
    return record->event == EVENT_BRIDGED    ? "The shim served calls through the driver"
           : record->event == EVENT_EMULATED ? "The shim emulated calls"
                                             : "Calls failed, since nothing there has the function";
}

static const char *refusal_text(const struct event_record *record)
{
    if (lacks_code(record))
        return format("Kernels have no code for the sm_%d GPU (error 209)", record->gpu);
    return format("The driver refused kernels %s, and the shim could not cure that: %s%s",
                  record->ptx ? format("in PTX %s (error 222)", ptx_version_text(record->ptx))
                              : "for their compression",
                  obstacle_text(record),
                  record->compiler_cures ? ". A newer compiler would cure it" : "");
}

/* The names and files that it is about follow the sentence. */
static const char *sentence_for(const struct event_record *record)
{
    switch (record->event) {
    case EVENT_REPAIRED:
        return format("Kernels that the driver would have refused were %s", remedy_text(record));
    case EVENT_DRIVER_REPLACED:
        return record->status ? format("The usual driver %s, and it got another",
                                       trial_problem(record->status))
                              : "It got a newer driver than the usual one";
    case EVENT_MISSING:
        return "It found no GPU, since a library is missing";
    case EVENT_DRIVER_FAILED:
        return format("The driver %s", trial_problem(record->status));
    case EVENT_DRIVER_TOO_OLD:
        return format("It has a CUDA %d runtime, and the driver is for CUDA %d.%d (error 35)",
                      record->runtime / 1000, RELEASE_PARTS(record->driver));
    case EVENT_REFUSED:
        return refusal_text(record);
    default:
        return call_text(record);
    }
}

/* The arena frees nothing, so a line that is like an earlier one must allocate nothing. */
static const char *kept(struct summary *summary, const char *text)
{
    const char *known = map_get(&summary->texts, text);
    if (!known) {
        known = format("%s", text);
        *map_place(&summary->texts, known) = (void *)known;
    }
    return known;
}

static const char *kept_sentence(struct summary *summary, const struct event_record *record)
{
    char key[256];
    snprintf(key, sizeof key, "%d %.64s %.64s %d %d %d %d %d %d", record->event, record->remedy,
             record->obstacle, record->status, record->driver, record->runtime / 1000, record->ptx,
             record->gpu, record->compiler_cures);
    const char *sentence = map_get(&summary->sentences, key);
    if (!sentence)
        *map_place(&summary->sentences, format("%s", key)) =
            (void *)(sentence = kept(summary, sentence_for(record)));
    return sentence;
}

/* Most lists have a few items, and only the rest are worth a place in the map. */
static void list_once(struct summary *summary, struct list *list, const char *text)
{
    enum { FEW = 8 };
    char key[64];
    struct list first = {list->items, list->count < FEW ? list->count : FEW};
    if (!*text || list_has(&first, text = kept(summary, text)))
        return;
    snprintf(key, sizeof key, "%p %p", (void *)list, (const void *)text);
    if (list->count < FEW ||
        (!map_get(&summary->listed, key) && map_add(&summary->listed, format("%s", key))))
        list_add(list, text);
}

static void count_line(struct summary *summary, const struct record_line *line)
{
    /* A program that compiles while it runs may have a temporary file for each kernel. */
    enum { MAX_NAMES = 100 };
    const struct event_record *record = &line->record;
    /* It is `cudashim run` that chooses a driver, for the program that it names. */
    bool is_of_run = record->event == EVENT_DRIVER_REPLACED;
    const char *program = kept(summary, is_of_run ? record->name : line->program);
    const char *text = kept_sentence(summary, record);
    char key[64];
    snprintf(key, sizeof key, "%p %p", (const void *)program, (const void *)text);
    struct tally *tally = map_get(&summary->tallies, key);
    if (!tally) {
        tally = NEW(struct tally, program, text, record->event, .first_time = line->time);
        *map_place(&summary->tallies, format("%s", key)) = tally;
        list_add(record->event < EVENT_MISSING ? &summary->helped : &summary->failed, tally);
    }
    tally->processes += tally->latest_process != summary->process;
    tally->latest_process = summary->process;
    tally->first_time = line->time < tally->first_time ? line->time : tally->first_time;
    tally->last_time = line->time > tally->last_time ? line->time : tally->last_time;
    if (tally->names.count < MAX_NAMES)
        list_once(summary, &tally->names,
                  *record->name && !is_of_run ? record->name : record->file);
    list_once(summary, &tally->hosts, line->host);
    list_once(summary, &tally->jobs, line->job);
    snprintf(key, sizeof key, "%ld", line->user);
    list_once(summary, &tally->users, key);
}

static void count_file(FILE *file, void *context)
{
    struct summary *summary = context;
    const char *host = NULL, *job = NULL;
    long pid = 0;
    for (struct record_line line; record_next(file, &line, &summary->counts);) {
        if (line.record.event >= EVENT_FIRST_PRIVATE)
            continue;
        summary->process +=
            line.pid != pid || kept(summary, line.host) != host || kept(summary, line.job) != job;
        pid = line.pid;
        host = kept(summary, line.host);
        job = kept(summary, line.job);
        count_line(summary, &line);
    }
}

static int compare_texts(const void *one, const void *other)
{
    return strverscmp(*(char *const *)one, *(char *const *)other);
}

static int compare_tallies(const void *one, const void *other)
{
    const struct tally *first = *(void *const *)one, *second = *(void *const *)other;
    if (first->processes != second->processes)
        return first->processes > second->processes ? -1 : 1;
    int order = strcmp(first->program, second->program);
    return order ? order : strcmp(first->text, second->text);
}

static void sort(struct list list, int (*compare)(const void *, const void *))
{
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare);
}

static void sort_tallies(struct list tallies)
{
    sort(tallies, compare_tallies);
    FOR_EACH (const struct tally, tally, tallies) {
        sort(tally->names, compare_texts);
        sort(tally->hosts, compare_texts);
        sort(tally->jobs, compare_texts);
        sort(tally->users, compare_texts);
    }
}

static void print_tallies(const char *title, struct list tallies)
{
    enum { MOST = 30 };
    if (tallies.count)
        say("%s", title);
    for (size_t at = 0; at < tallies.count && at < MOST; at++) {
        const struct tally *tally = tallies.items[at];
        say("  %s: %zu process%s on %s%s", tally->program, tally->processes,
            tally->processes == 1 ? "" : "es", some_of(&tally->hosts),
            tally->jobs.count
                ? format(", in job%s %s", tally->jobs.count > 1 ? "s" : "", some_of(&tally->jobs))
                : "");
        say("    %s%s%s.", tally->text, tally->names.count ? ": " : "", some_of(&tally->names));
    }
    if (tallies.count > MOST)
        say("  And %zu more, which --json lists.", tallies.count - MOST);
}

static void print_summary(const struct summary *summary)
{
    const struct record_counts *counts = &summary->counts;
    say("Read %s.", counted(counts->read, "record"));
    if (counts->damaged)
        say("Skipped %s.", counted(counts->damaged, "damaged line"));
    if (counts->unknown)
        say("Skipped %s of a later cudashim.", counted(counts->unknown, "record"));
    if (counts->unreadable_files)
        say("Could not read %s.", counted(counts->unreadable_files, "file"));
    print_tallies("Failed:", summary->failed);
    print_tallies("Helped by the shim:", summary->helped);
    if (summary->failed.count) {
        say("For the steps that cure a failure, run its program on that host:");
        say("      %s why -- PROGRAM", own_command());
    }
}

static void print_json_tallies(const char *key, struct list tallies)
{
    json_open(key, '[');
    FOR_EACH (const struct tally, tally, tallies) {
        json_open(NULL, '{');
        json_string("program", tally->program);
        json_string("event", event_name(tally->event));
        json_string("text", tally->text);
        json_strings("names", tally->names);
        json_number("processes", (long)tally->processes);
        json_strings("hosts", tally->hosts);
        json_strings("jobs", tally->jobs);
        json_strings("users", tally->users);
        json_number("first_time", tally->first_time);
        json_number("last_time", tally->last_time);
        json_close('}');
    }
    json_close(']');
}

static void print_json_summary(const struct summary *summary)
{
    json_open(NULL, '{');
    json_number("records", (long)summary->counts.read);
    json_number("damaged_lines", (long)summary->counts.damaged);
    json_number("unknown_records", (long)summary->counts.unknown);
    json_number("unreadable_files", (long)summary->counts.unreadable_files);
    print_json_tallies("failed", summary->failed);
    print_json_tallies("helped", summary->helped);
    json_close('}');
}

bool wants_summary(int count, char **arguments)
{
    int at = 1;
    if (at < count && has_prefix(arguments[at], "--json"))
        at += at + 1 < count && !strchr(arguments[at], '=') && *arguments[at + 1] != '-' ? 2 : 1;
    return at < count && has_prefix(arguments[at], "--from");
}

int summary_command(int count, char **arguments, const char *help)
{
    static const struct option options[] = {{"from", required_argument, NULL, 'f'},
                                            {"json", optional_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    static struct summary summary;
    struct list directories = {0};
    const char *json_path = NULL;
    bool wants_json = false;
    for (int option; (option = next_option(count, arguments, "+:h", options, help)) != -1;) {
        if (option == 'j' && !optarg && optind < count && *arguments[optind] != '-')
            optarg = arguments[optind++];
        if (option == 'j')
            json_path = optarg;
        else
            list_add_text_once(&directories, optarg);
        wants_json |= option == 'j';
    }
    if (optind < count)
        fail("why --from takes a directory and no program, not '%s'", arguments[optind]);
    FOR_EACH (const char, directory, directories)
        if (!record_each_file(directory, &summary.counts, count_file, &summary))
            fail("cannot read %s: %s", directory, strerror(errno));
    sort_tallies(summary.failed);
    sort_tallies(summary.helped);
    if (!wants_json || json_path)
        print_summary(&summary);
    if (json_path && !freopen(json_path, "w", stdout))
        fail("cannot write %s: %s", json_path, strerror(errno));
    if (wants_json)
        print_json_summary(&summary);
    return EXIT_SUCCESS;
}
