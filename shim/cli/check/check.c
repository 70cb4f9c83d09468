#include "base/text.h"
#include "cli/check/analysis.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/options.h"
#include "cli/output.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>

static const char help[] =
    "Usage: cudashim check [--json] [--driver RELEASE] [--runtime RELEASE]... FILE|DIR...\n"
    "\n"
    "Reads ELF files and their dependencies, without running them. Shows the oldest CUDA that "
    "they\n"
    "need, what becomes of each function, and what to do.\n"
    "\n"
    "  --driver RELEASE    suppose this driver, such as 11.0, or none\n"
    "  --runtime RELEASE   suppose this runtime, or none; give one for each major\n"
    "  --json              print JSON, with every function\n"
    "\n"
    "Exit 0: every function is there without the shim. 1: some are not, or a library is missing.\n"
    "2: bad usage, or a file cannot be read.\n";

static int supposed_release(const char *option, const char *value)
{
    struct text word = text_trim(text_of(value));
    bool is_none =
        word.length == strlen("none") && strncasecmp(word.start, "none", word.length) == 0;
    return is_none ? 0 : option_value(option, SETTING_MAX_VERSION, value);
}

static void suppose_runtime(struct analysis *analysis, int release)
{
    analysis->supposes_runtimes = true;
    if (table_of_major(release / 1000) == TABLE_NONE)
        fail("--runtime: this shim knows no CUDA %d", release / 1000);
    if (release)
        analysis->supposed[table_of_major(release / 1000)] = release;
}

static int compare_entries(const FTSENT **one, const FTSENT **other)
{
    return strcmp((*one)->fts_name, (*other)->fts_name);
}

static void check_file(struct analysis *analysis, const FTSENT *entry)
{
    bool was_named = entry->fts_level == FTS_ROOTLEVEL;
    struct elf_file *file = elf_file_at(entry->fts_path);
    if (!file && (was_named || (errno != ENOENT && errno != ELOOP && errno != ENOTDIR)))
        analysis_add_unreadable(analysis, entry->fts_path,
                                format("cannot be read: %s", strerror(errno)));
    else if (file && (was_named || !file->is_foreign))
        analysis_add(analysis, format("%s", entry->fts_path), file);
}

/* Inside a directory, a link to a file is followed, and a link to a directory is not. */
static void check_path(struct analysis *analysis, char *path)
{
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    FTS *tree = fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         compare_entries);
    if (!tree) {
        analysis_add_unreadable(analysis, path, format("cannot be read: %s", strerror(errno)));
        return;
    }
    for (const FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            analysis_add_unreadable(analysis, entry->fts_path,
                                    format("cannot be read: %s", strerror(entry->fts_errno)));
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC)
            check_file(analysis, entry);
    fts_close(tree);
}

int check_command(int count, char **arguments)
{
    static const struct option options[] = {{"driver", required_argument, NULL, 'd'},
                                            {"runtime", required_argument, NULL, 'r'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    static struct analysis analysis;
    bool wants_json = false;
    for (int option; (option = next_option(count, arguments, ":h", options, help)) != -1;) {
        wants_json |= option == 'j';
        analysis.supposes_driver |= option == 'd';
        if (option == 'd')
            analysis.supposed[TABLE_DRIVER] = supposed_release("driver", optarg);
        if (option == 'r')
            suppose_runtime(&analysis, supposed_release("runtime", optarg));
    }
    if (optind == count)
        fail("check needs a file or a directory (see cudashim check --help)");
    for (int at = optind; at < count; at++)
        check_path(&analysis, arguments[at]);

    for (size_t at = 0; at < analysis.unreadable.count; at++) {
        const struct unreadable *unreadable = analysis.unreadable.items[at];
        complain("%s %s", unreadable->path, unreadable->problem);
    }
    if (wants_json)
        analysis_print_json(&analysis);
    else if (analysis.files_read || !analysis.unreadable.count)
        analysis_print_text(&analysis);
    if (analysis.unreadable.count)
        return EXIT_TROUBLE;
    return analysis_is_all_there(&analysis) ? EXIT_SUCCESS : EXIT_NOT_ALL_THERE;
}
