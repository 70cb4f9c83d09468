/* Runs a command once under the shim, and then reports what really happened. */
#include "cli/why/why.h"

#include "cli/check/advice.h"
#include "cli/check/phrases.h"
#include "cli/check/report.h"
#include "cli/run/prepare.h"
#include "cli/run/run.h"
#include "cli/support/output.h"
#include "cli/why/diagnosis.h"
#include "cli/why/story.h"
#include "cli/why/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char help[] =
    "Usage: cudashim why [OPTION...] -- PROGRAM [ARG...]\n"
    "\n"
    "Runs the program once under the shim, children included. Then it says on stderr which of\n"
    "NVIDIA's libraries it loaded or missed, whether it needed the shim, and what to do if it "
    "failed.\n"
    "\n" RUN_OPTIONS_HELP
    "  --json FILE                      also write the report there, as JSON\n"
    "\n"
    "Input, output, signals and the exit status are the program's.\n";

struct report {
    int status;
    struct traces traces;
    struct story story;
    struct analysis analysis;
    const char *answer, *verdict;
};

static char **copy_of_environment(void)
{
    struct list copy = {0};
    for (char **variable = environ; *variable; variable++)
        list_add(&copy, *variable);
    list_add(&copy, NULL);
    return (char **)copy.items;
}

static struct list loader_entries(void)
{
    struct list entries = path_entries("LD_PRELOAD");
    list_add_all(&entries, path_entries("LD_LIBRARY_PATH"));
    return entries;
}

static void conclude(struct report *report)
{
    int status = report->status;
    const char *ending =
        WIFSIGNALED(status)
            ? format("The program ended by a signal (%s)", strsignal(WTERMSIG(status)))
            : format("The program failed with exit status %d", WEXITSTATUS(status));
    if (status && report->analysis.causes.count) {
        report->answer = "failed";
        report->verdict = format("%s, after this went wrong:", ending);
    } else if (status && report->analysis.no_device) {
        report->answer = "failed";
        report->verdict = format("%s, and found no GPU: %s.", ending, report->analysis.no_device);
    } else if (status) {
        report->answer = "no-cause";
        report->verdict = format("%s, and CUDA shows no cause.", ending);
    } else if (report->story.reasons.count) {
        report->answer = "needed";
        report->verdict = "The shim was needed:";
    } else {
        report->answer = "not-needed";
        report->verdict = report->story.wrapped.count
                              ? format("The shim was not needed, unless the program gave %s a "
                                       "value that is newer than its runtime.",
                                       some_of(&report->story.wrapped))
                              : "The shim was not needed.";
    }
}

static struct list steps_of(const struct report *report, const char *command)
{
    struct list steps = steps_for_causes(&report->analysis);
    if (!report->status && report->story.reasons.count)
        list_add(&steps, NEW(struct step, "Keep it under the shim", command));
    return steps;
}

static void print_facts(const struct story *story, bool is_json)
{
    const struct {
        const char *key, *title;
        struct list list;
    } facts[] = {{"loaded", "Loaded", story->loaded},
                 {"not_found", "Asked for, and not found", story->not_found},
                 {"lacking", "Looked up, and not found", story->lacking},
                 {"repaired", "Kernels repaired", story->repaired},
                 {"refused", "Kernels refused", story->refused},
                 {"bridged", "Bridges called", story->bridged},
                 {"emulated", "Emulations called", story->emulated},
                 {"stubs", "Stubs called", story->stubs}};
    for (size_t at = 0; at < sizeof facts / sizeof *facts; at++) {
        struct list short_names = {0};
        FOR_EACH (const char, name, facts[at].list)
            list_add(&short_names, short_path(name));
        if (is_json)
            json_strings(facts[at].key, facts[at].list);
        else if (short_names.count)
            say("%s: %s.", facts[at].title, all_of(&short_names));
    }
}

static void print_text(const struct report *report, struct list steps)
{
    say("%s", "");
    say("cudashim why:");
    print_facts(&report->story, false);
    if (report->traces.left_out)
        say("%zu more processes met CUDA, and are left out.", report->traces.left_out);
    say("%s", report->verdict);
    print_causes(&report->analysis, report->analysis.causes, false);
    FOR_EACH (const char, reason, report->story.reasons)
        if (!report->status)
            say("  - %s.", reason);
    print_steps(steps);
}

static void print_json(const struct report *report, struct list steps)
{
    json_open(NULL, '{');
    json_string("answer", report->answer);
    json_string("verdict", report->verdict);
    json_number("status", WIFSIGNALED(report->status) ? 128 + WTERMSIG(report->status)
                                                      : WEXITSTATUS(report->status));
    print_facts(&report->story, true);
    json_strings("reasons", report->story.reasons);
    print_json_causes(&report->analysis, "causes", report->analysis.causes);
    print_json_steps(steps);
    json_close('}');
}

static const char *shell_line(char **words, char **end)
{
    const char *line = "";
    for (; words < end; words++)
        line = format("%s%s%s", line, *line ? " " : "", **words ? quoted(*words) : "''");
    return line;
}

int why_command(int count, char **arguments)
{
    static struct report report;
    const char *json_path = NULL;
    struct plan plan = read_run_options(count, arguments, help, &json_path);
    if (optind == count)
        fail("why needs a program (see cudashim why --help)");
    int json = json_path ? open(json_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : -1;
    if (json_path && json < 0)
        fail("cannot write %s: %s", json_path, strerror(errno));

    /* The report is about the machine as it is, so run's variables are only for the program. */
    char **own_environment = copy_of_environment();
    struct list own_entries = loader_entries(), added = {0};
    prepare_environment(&plan, arguments[optind]);
    struct list entries = loader_entries();
    FOR_EACH (const char, entry, entries)
        if (!list_has_text(&own_entries, entry))
            list_add(&added, entry);
    char **environment = copy_of_environment();
    environ = own_environment;

    report.status = watch_command(arguments + optind, environment, &report.traces);
    report.story = story_of(&report.traces, &added);
    const char *command = shell_line(arguments + optind, arguments + count);
    /* A run that the user stopped has not failed. */
    int signal_number = WIFSIGNALED(report.status) ? WTERMSIG(report.status) : 0;
    if (report.status && signal_number != SIGINT && signal_number != SIGTERM)
        diagnose(&report.analysis, &report.traces, command);
    conclude(&report);
    struct list steps = steps_of(&report, under_shim(plan.options, command));

    signal(SIGPIPE, SIG_IGN);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    print_text(&report, steps);
    fflush(stdout);
    if (json >= 0) {
        clearerr(stdout);
        dup2(json, STDOUT_FILENO);
        print_json(&report, steps);
        if (fflush(stdout) != 0 || ferror(stdout))
            complain("cannot write %s", json_path);
    }
    end_like(report.status);
}
