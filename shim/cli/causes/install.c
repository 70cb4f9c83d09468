#include "cli/causes/install.h"

#include "cli/model/nvidia_libraries.h"
#include "cli/model/phrases.h"
#include "cli/model/python_reader.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

struct step step_to_install(const struct analysis *analysis, const char *text, const char *parts,
                            const char *options, const char *command)
{
    int driver = analysis->question.supposed[TABLE_DRIVER];
    return (struct step){text,
                         format("%s install%s %s", own_command(),
                                driver ? format(" --driver %s", release_text(driver)) : "", parts),
                         under_shim(options, command ? command : ANY_COMMAND)};
}

const char *installable_name(const struct cause *cause)
{
    /* A runtime that a wheel has renamed gives way to a preloaded one of NVIDIA's own name. */
    bool is_old_runtime = cause->kind == CAUSE_OLD_LIBRARY && cause->table != TABLE_NONE;
    const char *name = is_old_runtime ? table_soname(cause->table) : cause->name;
    return is_installable(name) ? name : NULL;
}

/* A file as the RECORD of its distribution lists it. `site` is NULL outside Python. */
struct recorded_file {
    const struct site *site;
    const char *path;
};

/* If the file at fault is one of NVIDIA's libraries, this gives the module that brought it in. */
static struct recorded_file file_that_asks(const struct cause *cause)
{
    const struct dependency *user = cause->user;
    while (user->needed_by && nvidia_library_named(user->name))
        user = user->needed_by;
    const struct package *package = package_of(user->path);
    if (!package)
        return (struct recorded_file){0};
    const char *path =
        format("%s/%s", real_path(directory_of(user->path)), file_name_of(user->path));
    return (struct recorded_file){package->site, path + strlen(package->site->path) + 1};
}

const char *pin_of(const struct cause *cause)
{
    struct recorded_file file = file_that_asks(cause);
    /* No wheel takes the place of a copy that wins from outside the environment. */
    if (!file.site || !site_interpreter(file.site) || !nvidia_library_named(cause->name) ||
        (cause->library && !package_of(cause->library->path)))
        return NULL;
    struct list answer = READER_ASK("pin", file.site->path, file.path, cause->name);
    return answer.count ? answer.items[0] : NULL;
}

struct step step_to_reinstall(const struct list *causes)
{
    struct recorded_file file = file_that_asks(causes->items[0]);
    struct list request = {0};
    list_add(&request, "reinstall");
    list_add(&request, file.site->path);
    list_add(&request, file.path);
    list_add(&request, site_interpreter(file.site));
    FOR_EACH (const struct cause, cause, *causes)
        list_add_text_once(&request, pin_of(cause));
    struct list answer = reader_ask(request);
    return (struct step){"Reinstall what this Python environment has lost or overwritten",
                         answer.count ? answer.items[0] : NULL, NULL};
}

/* "cupy-cuda12x" for cupy-cuda13x, and "rmm-cu12" for rmm-cu13. NULL if the name has no major. */
static const char *name_for_major(const char *name, int own, int wanted)
{
    static const char *const tags[] = {"-cu", "-cuda"};
    for (size_t at = 0; at < sizeof tags / sizeof *tags; at++) {
        const char *tag = format("%s%d", tags[at], own), *found = strstr(name, tag);
        if (found)
            return format("%.*s%s%d%s", (int)(found - name), name, tags[at], wanted,
                          found + strlen(tag));
    }
    return NULL;
}

const char *older_build_text(const struct cause *cause)
{
    int needs = cause->needs / 1000, has = cause->has / 1000;
    struct recorded_file file = file_that_asks(cause);
    struct list names =
        file.site ? READER_ASK("distribution", file.site->path, file.path) : (struct list){0};
    const char *name = names.count ? names.items[0] : short_path(cause->user->path);
    const char *twin = names.count ? name_for_major(name, needs, has) : NULL;
    return format("On any GPU, replace %s, which needs CUDA %d, with %s", name, needs,
                  twin ? twin : format("a build for CUDA %d", has));
}
