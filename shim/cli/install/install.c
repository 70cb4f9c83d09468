/* The installer is written in Python, in shim/python/cudashim/install. This starts it. */
#include "cli/install/install.h"

#include "cli/machine/gpu_support.h"
#include "cli/machine/own_files.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static const char help[] =
    "Usage: cudashim install [OPTION...] [PART...]\n"
    "\n"
    "Fetches parts of NVIDIA's software into a store, where `cudashim run` finds them. It asks\n"
    "first, and changes no environment. A PART is `compiler`, for error 222; `compat`, a newer\n"
    "driver, for error 35; or a library, such as libcublas.so.12. With none, it fetches what this\n"
    "machine can use.\n"
    "\n"
    "  -y, --yes          do not ask\n"
    "  --dry-run          only say what would be fetched\n"
    "  --driver RELEASE   choose for nodes with that driver, such as 12.4 or 550; may be repeated\n"
    "  --from FILE        fetch nothing, and take a wheel, a conda package or NVIDIA's archive;\n"
    "                     may be repeated\n"
    "  --into DIR         the store ($XDG_DATA_HOME/cudashim). That for a whole site is\n"
    "                     %s/cudashim/store\n";

/* "11.0=450 11.1=455 ...", so that the table exists once. */
static const char *branches_of_releases(void)
{
    const char *table = "";
    for (int release = 11000; release <= release_of_branch(LONG_MAX); release += 10)
        if (driver_number(release))
            table = format("%s %s=%.3s", table, release_text(release), driver_number(release));
    return table;
}

int install_parts_command(int count, char **arguments)
{
    static const char python_option[] = "--python-interpreter=";
    const char *own = real_path("/proc/self/exe"), *libraries = own_libraries();
    /* A conda environment has a Python beside the command, and a wheel's command names its own. */
    const char *python = format("%s/python3", directory_of(own));
    const char *words[] = {
        "python3", "-B",      format("%s/cudashim/python/cudashim/install/__main__.py", libraries),
        own,       libraries, branches_of_releases()};
    const char **command =
        memcpy(allocate(sizeof words + count * sizeof *words), words, sizeof words);
    const char **end = command + sizeof words / sizeof *words;
    for (int at = 1; at < count; at++) {
        if (strcmp(arguments[at], "--help") == 0 || strcmp(arguments[at], "-h") == 0)
            return printf(help, libraries) < 0;
        if (has_prefix(arguments[at], python_option))
            python = arguments[at] + strlen(python_option);
        else
            *end++ = arguments[at];
    }
    execvp(*command = python, (char **)command);
    execvp(*command = "python3", (char **)command);
    fail("install needs python3: %s", strerror(errno));
}
