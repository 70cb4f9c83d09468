#include "cli/why/recorded_run.h"

#include "cli/machine/own_files.h"
#include "cli/machine/program.h"
#include "cli/run/prepare.h"
#include "cli/run/run.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "cli/why/history.h"
#include "cli/why/supervise.h"
#include "image/identify.h"

#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

struct recorded_command {
    char **command, **environment;
    const char *directory;
    bool is_watched;
};

/* A child that drops its privileges must still be able to write there. So the inner directory is
 * open to all, and its name is known only to this user's processes. The outer one is hidden
 * from a job that ends by removing all that a `*` matches in TMPDIR. */
static const char *make_directory(void)
{
    const char *temporary = getenv("TMPDIR");
    bool is_usable = temporary && *temporary == '/' && access(temporary, W_OK) == 0;
    char *outer = format("%s/.cudashim-why-XXXXXX", is_usable ? temporary : "/tmp");
    char *inner = mkdtemp(outer) ? format("%s/XXXXXX", outer) : NULL;
    if (!inner || !mkdtemp(inner) || chmod(inner, 01733) != 0 || chmod(outer, 0711) != 0)
        fail("cannot make the directory %s: %s", outer, strerror(errno));
    return inner;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

/* Under its new name, a process that outlives the command cannot add to it meanwhile. */
static void remove_directory(void *context)
{
    const struct recorded_command *launch = context;
    rename(launch->directory, format("%s-ended", launch->directory));
    nftw(directory_of(launch->directory), remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void start_command(void *context)
{
    const struct recorded_command *launch = context;
    environ = launch->environment;
    if (launch->is_watched)
        record_exec(locate_command(*launch->command), getenv("LD_LIBRARY_PATH"));
    _exit(replace_with(launch->command));
}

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

/* The watcher defines none of CUDA's names, so it is safe where the shim is left out. */
static bool add_watcher(const struct plan *plan)
{
    if (why_shim_cannot_load(plan->program))
        return false;
    add_preload(own_preload("watcher.so"));
    /* last-resort.so calls dlopen too, and a watcher behind it would take it for the caller. */
    struct list preloads = path_entries("LD_PRELOAD");
    FOR_EACH (const char, entry, preloads)
        if (strcmp(file_name_of(entry), "last-resort.so") == 0) {
            remove_from_path("LD_PRELOAD", entry);
            add_to_path("LD_PRELOAD", AT_END, entry);
        }
    const char *options = getenv("ASAN_OPTIONS");
    if (!plan->preloads && (!options || !strstr(options, "verify_asan_link_order")))
        add_to_path("ASAN_OPTIONS", AT_START, "verify_asan_link_order=0");
    return true;
}

struct recorded_run run_with_record(struct plan *plan, char **command)
{
    struct recorded_run run = {0};
    char **own_environment = copy_of_environment();
    struct list own_entries = loader_entries();
    prepare_environment(plan, *command);
    struct list entries = loader_entries();
    FOR_EACH (const char, entry, entries)
        if (!list_has_text(&own_entries, entry))
            list_add(&run.added, entry);
    struct recorded_command launch = {command, .is_watched = add_watcher(plan)};
    launch.directory = make_directory();
    set_variable(WHY_VARIABLE, launch.directory);
    launch.environment = copy_of_environment();
    environ = own_environment;

    run.status = supervise(start_command, remove_directory, &launch);
    run.is_record_lost = access(launch.directory, F_OK) != 0;
    run.histories = read_histories(launch.directory);
    remove_directory(&launch);
    stop_supervising();
    return run;
}
