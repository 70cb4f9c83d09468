#include "cli/info/info_drivers.h"

#include "cli/machine/driver_choice.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/own_files.h"
#include "cli/machine/program.h"
#include "cli/support/output.h"

/* NULL if it starts. One that matches the kernel module need not take memory for contexts. */
static const char *why_it_does_not_start(const struct driver *driver)
{
    if (driver->is_compat && !driver_suits_kernel_module(driver))
        return "is not for this kernel module's branch";
    enum trial_depth depth = driver_matches_kernel_module(driver) ? TRIAL_INIT : TRIAL_CONTEXTS;
    int status = try_driver(driver->path, depth).status;
    return status ? trial_problem(status) : NULL;
}

/* Some programs, such as numba, open the driver by the name that is meant for the linker. */
static const char *link_name_problem(const struct list *loaded, const struct driver *driver)
{
    if (!driver)
        return NULL;
    /* `cudashim env` preloads a placeholder of that name, which leads to the driver. */
    struct list own = program_libraries("/proc/self/exe");
    FOR_EACH (const struct dependency, library, own)
        if (is_placeholder(library->file) && library->file->soname &&
            strcmp(library->file->soname, DRIVER_LINK_NAME) == 0)
            return NULL;
    const struct dependency *found = dependency_find(loaded->items[0], DRIVER_LINK_NAME);
    if (!found->file)
        return "the loader finds no " DRIVER_LINK_NAME;
    const struct driver *named = driver_at(found->path, NULL);
    if (named && named->file == driver->file)
        return NULL;
    return format("%s %s", found->path,
                  named ? "is another driver" : why_not_a_driver(found->file));
}

static struct driver_choice choice_of_run(const struct list *loaded)
{
    struct driver_choice choice = choose_driver(loaded, false);
    consider_installed_drivers(&choice, loaded);
    return choice;
}

void print_drivers(void)
{
    struct list loaded = program_libraries(NULL);
    struct driver_choice choice = choice_of_run(&loaded);
    const char *title = "drivers", *module = kernel_module_version();
    FOR_EACH (const struct driver, driver, *machine_drivers()) {
        const char *problem = why_it_does_not_start(driver);
        say("%-11s %-5s %s (%s) %s", title, release_text(driver_release(driver)), driver->path,
            driver->source, problem ? problem : "starts");
        title = "";
    }
    if (choice.remark)
        say("%18sunder `cudashim run`: %s", "", choice.remark);
    const char *problem = link_name_problem(&loaded, choice.chosen);
    if (problem)
        say("%-17s %s, so a program that opens that name needs `cudashim run`", DRIVER_LINK_NAME,
            problem);
    say("%-11s %s", "kernel",
        module ? format("NVIDIA's module is version %s", module)
               : "none  NVIDIA's module is not loaded");
}

void print_json_drivers(void)
{
    struct list loaded = program_libraries(NULL);
    struct driver_choice choice = choice_of_run(&loaded);
    json_open("drivers", '[');
    FOR_EACH (const struct driver, driver, *machine_drivers()) {
        const char *problem = why_it_does_not_start(driver);
        json_open(NULL, '{');
        json_string("path", driver->path);
        json_string("version", release_text(driver_release(driver)));
        json_string("source", driver->source);
        json_bool("starts", !problem);
        json_string("problem", problem);
        json_bool("used_by_run", choice.chosen && choice.chosen->file == driver->file);
        json_close('}');
    }
    json_close(']');
    json_string("link_name_problem", link_name_problem(&loaded, choice.chosen));
    json_string("kernel_module", kernel_module_version());
}
