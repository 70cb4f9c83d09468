/* Runs a command once under the shim, and then reports what really happened. */
#include "cli/why/why.h"

#include "base/mapped_file.h"
#include "cli/causes/print.h"
#include "cli/model/phrases.h"
#include "cli/run/run.h"
#include "cli/support/output.h"
#include "cli/why/diagnosis.h"
#include "cli/why/facts.h"
#include "cli/why/recorded_run.h"
#include "cli/why/steps.h"
#include "cli/why/summary.h"
#include "cli/why/supervise.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char help[] =
    "Usage: cudashim why [OPTION...] -- PROGRAM [ARG...]\n"
    "       cudashim why --from DIR [--json [FILE]]\n"
    "\n"
    "Runs the program once under the shim, children included. Then it says on stderr whether CUDA\n"
    "failed and what to do about it, or whether the program needed the shim.\n"
    "\n" RUN_OPTIONS_HELP
    "  --json FILE                      also write the report there, as JSON\n"
    "  --from DIR                       run nothing; sum up what programs recorded in\n"
    "                                   CUDASHIM_RECORD=DIR\n"
    "\n"
    "Input, output, signals and the exit status are the program's.\n";

struct report {
    int status;
    struct facts facts;
    struct run_diagnosis diagnosis;
    const char *answer, *verdict;
    struct list tasks;
    bool is_needed, is_record_lost;
};

static void conclude(struct report *report)
{
    const struct analysis *analysis = &report->diagnosis.analysis;
    int status = report->status;
    const char *ending =
        WIFSIGNALED(status)
            ? format("The program ended by a signal (%s)", strsignal(WTERMSIG(status)))
        : status ? format("The program failed with exit status %d", WEXITSTATUS(status))
                 : "The program exited with 0";
    if (analysis->causes.count) {
        report->answer = "failed";
        report->verdict = format("%s, %s this went wrong:", ending, status ? "after" : "but");
    } else if (analysis->no_device) {
        report->answer = "failed";
        report->verdict =
            format("%s, %s found no GPU: %s.", ending, status ? "and" : "but", analysis->no_device);
    } else if (report->is_record_lost) {
        report->answer = "no-cause";
        report->verdict = format(
            "%s, but the record of this run was removed from the temporary directory.", ending);
    } else if (status) {
        report->answer = "no-cause";
        report->verdict = format("%s, and CUDA shows no cause.", ending);
    } else if (report->facts.reasons.count) {
        report->is_needed = true;
        report->answer = "needed";
        report->verdict = "The shim was needed:";
    } else {
        report->answer = "not-needed";
        report->verdict = report->facts.wrapped.count
                              ? format("The shim was not needed, unless the program gave %s a "
                                       "value that is newer than its runtime.",
                                       some_of(&report->facts.wrapped))
                              : "The shim was not needed.";
    }
}

static void print_text(const struct report *report)
{
    enum { MOST_REASONS = 8 };
    const struct analysis *analysis = &report->diagnosis.analysis;
    const struct list *reasons = &report->facts.reasons;
    say("%s", "");
    say("cudashim why:");
    say("%s", report->verdict);
    if (analysis->causes.count && analysis->no_device)
        say("  - It found no GPU: %s.", analysis->no_device);
    /* What the driver answered comes before what may have followed from it. */
    struct list of_driver = {0}, others = {0}, absent = {0};
    FOR_EACH (const struct cause, cause, analysis->causes)
        list_add(cause->table == TABLE_DRIVER ? &of_driver : &others, cause);
    print_causes(analysis, of_driver, false);
    print_causes(analysis, others, false);
    for (size_t at = 0; report->is_needed && at < reasons->count && at < MOST_REASONS; at++)
        say("  - %s.", (const char *)reasons->items[at]);
    if (report->is_needed && reasons->count > MOST_REASONS)
        say("  - And %zu more, which --json lists.", reasons->count - MOST_REASONS);
    FOR_EACH (const char, name, report->diagnosis.not_found) {
        bool is_cause = false;
        FOR_EACH (const struct cause, cause, analysis->causes)
            is_cause |=
                map_get(&cause->has_name, name) || (cause->name && !strcmp(cause->name, name));
        if (!is_cause)
            list_add(&absent, name);
    }
    if (absent.count)
        say("It did not find %s, and went on.", all_of(&absent));
    print_tasks(report->tasks);
}

static void print_json(const struct report *report)
{
    const struct analysis *analysis = &report->diagnosis.analysis;
    json_open(NULL, '{');
    json_string("answer", report->answer);
    json_string("verdict", report->verdict);
    json_number("status", WIFSIGNALED(report->status) ? 128 + WTERMSIG(report->status)
                                                      : WEXITSTATUS(report->status));
    json_strings("loaded", report->facts.loaded);
    json_strings("not_found", report->diagnosis.not_found);
    json_strings("lacking", report->diagnosis.lacking);
    json_strings("repaired", report->facts.repaired);
    json_strings("refused", report->facts.refused);
    json_strings("bridged", report->facts.bridged);
    json_strings("emulated", report->facts.emulated);
    json_strings("stubs", report->facts.stubs);
    json_strings("reasons", report->facts.reasons);
    print_json_causes(analysis, "causes", analysis->causes);
    print_json_tasks(report->tasks);
    json_close('}');
}

static const char *shell_line(char **words, char **end)
{
    const char *line = "";
    for (; words < end; words++)
        line = format("%s%s%s", line, *line ? " " : "", **words ? quoted(*words) : "''");
    return line;
}

/* In `why --json ./solver input`, the word after --json was meant as the program. */
static void require_report_path(const char *path)
{
    struct mapped_file file;
    bool has_other_data = !file_map(&file, path) && file.size && *(const char *)file.bytes != '{';
    file_unmap(file);
    if (has_other_data || strcmp(path, "--") == 0)
        fail("--json takes a file for the report, not '%s': write --json FILE -- PROGRAM", path);
}

/* Not in the place of a standard descriptor that is closed, where the text would then go too. */
static int open_json(const char *path)
{
    int first = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (first < 0)
        fail("cannot write %s: %s", path, strerror(errno));
    int descriptor = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(first);
    return descriptor;
}

int why_command(int count, char **arguments)
{
    if (wants_summary(count, arguments))
        return summary_command(count, arguments, help);
    static struct report report;
    const char *json_path = NULL;
    struct plan plan = read_run_options(count, arguments, help, &json_path);
    if (optind == count)
        fail("why needs a program (see cudashim why --help)");
    if (json_path == arguments[optind - 1])
        require_report_path(json_path);
    int json = json_path ? open_json(json_path) : -1;
    const char *command = shell_line(arguments + optind, arguments + count);

    struct recorded_run run = run_with_record(&plan, arguments + optind);
    /* The standard descriptors are closed by now, and no file may take the place of one. */
    while (dup2(STDERR_FILENO, STDIN_FILENO) < 0 && open("/dev/null", O_RDWR) >= 0)
        continue;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    report.status = run.status;
    report.is_record_lost = run.is_record_lost;
    report.facts = facts_of(run.histories, &plan, &run.added);
    /* A run that the user stopped has not failed. */
    int signal_number = WIFSIGNALED(run.status) ? WTERMSIG(run.status) : 0;
    diagnose_run(&report.diagnosis, run.histories, command, plan.preloads,
                 run.status && signal_number != SIGINT && signal_number != SIGTERM);
    conclude(&report);
    report.tasks = tasks_for(&report.diagnosis.analysis);
    if (report.is_needed)
        list_add(&report.tasks,
                 task_of("Keep it under the shim", under_shim(plan.options, command)));

    signal(SIGPIPE, SIG_IGN);
    print_text(&report);
    fflush(stdout);
    if (json >= 0) {
        clearerr(stdout);
        dup2(json, STDOUT_FILENO);
        print_json(&report);
        if (fflush(stdout) != 0 || ferror(stdout))
            complain("cannot write %s", json_path);
    }
    end_like(report.status);
}
