#include "cli/model/phrases.h"

#include "cli/machine/gpu_support.h"
#include "cli/support/output.h"

#include <errno.h>
#include <string.h>

static const char *first_of(const struct list *words, size_t shown)
{
    const char *text = "";
    for (size_t at = 0; at < shown; at++)
        text = format("%s%s%s", text,
                      !at                      ? ""
                      : at + 1 == words->count ? " and "
                                               : ", ",
                      (const char *)words->items[at]);
    return shown < words->count ? format("%s and %zu more", text, words->count - shown) : text;
}

const char *all_of(const struct list *words)
{
    enum { MOST = 40 };
    return first_of(words, words->count < MOST ? words->count : MOST);
}

const char *some_of(const struct list *words)
{
    enum { FEW = 3 };
    return first_of(words, words->count <= FEW ? words->count : FEW - 1);
}

const char *short_path(const char *path)
{
    const char *site = strstr(path, "/site-packages/");
    site = site ? site : strstr(path, "/dist-packages/");
    return site ? site + strlen("/site-packages/") : path;
}

const char *counted(size_t count, const char *noun)
{
    return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *driver_text(int release)
{
    const char *number = driver_number(release);
    return format("CUDA %s%s", release_text(release), number ? format(" (%s)", number) : "");
}

const char *target_name(const struct target *target)
{
    return format("%s_%d%.1s", target->ptx_version ? "compute" : "sm", target->architecture.number,
                  &target->architecture.suffix);
}

const char *ptx_version_text(int version)
{
    return format("%d.%d", version / 10, version % 10);
}

const char *targets_text(const struct list *targets)
{
    const char *text = "";
    int version = 0;
    FOR_EACH (const struct target, target, *targets) {
        if (target->ptx_version != version)
            text = format("%s%sPTX %s for", text, *text ? "; " : "",
                          ptx_version_text(target->ptx_version));
        version = target->ptx_version;
        text = format("%s%s%s", text, *text ? " " : "", target_name(target));
    }
    return version ? text : format("%s; no PTX", text);
}

const char *own_command(void)
{
    return quoted(program_invocation_name);
}

const char *under_shim(const char *options, const char *command)
{
    if (command)
        return format("%s run%s -- %s", own_command(), options, command);
    return format("eval \"$(%s env%s)\"", own_command(), options);
}

const char *stand_in_option(enum table table)
{
    return table == TABLE_DRIVER ? " --stand-in driver"
                                 : format(" --stand-in %d", table_major(table));
}
