#include "cli/why/steps.h"

#include "cli/causes/install.h"
#include "cli/causes/print.h"
#include "cli/causes/settings.h"
#include "cli/model/nvidia_libraries.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

#include <unistd.h>

/* Causes with the same cure. The driver comes first: until it works, nothing else will. */
enum cure {
    OF_DRIVER,
    OF_DRIVER_PARTS,
    OF_PATH,
    OF_PINS,
    OF_PACKAGES,
    OF_OTHERS,
    OF_BUILD,
    CURE_COUNT
};

static enum cure cure_of(const struct cause *cause)
{
    if (cause->kind == CAUSE_NO_CODE || cause->kind == CAUSE_UNLINKED)
        return OF_BUILD;
    if (cause->table == TABLE_DRIVER)
        return OF_DRIVER;
    if (is_cured_by_settings(cause) || cause->kind == CAUSE_IMPORT_ORDER)
        return OF_PATH;
    return ships_with_driver(cause->name) ? OF_DRIVER_PARTS
           : pin_of(cause)                ? OF_PINS
           : installable_name(cause)      ? OF_PACKAGES
                                          : OF_OTHERS;
}

struct list *task_of(const char *text, const char *command)
{
    struct list *task = allocate(sizeof *task);
    list_add(task, NEW(struct step, text, command, NULL));
    return task;
}

static struct list *task_for_no_device(const struct analysis *analysis)
{
    if (getenv("CUDA_VISIBLE_DEVICES"))
        return task_of("Check that CUDA_VISIBLE_DEVICES names a GPU of this machine",
                       "nvidia-smi -L");
    if (analysis->container_option && access("/dev/nvidiactl", F_OK) != 0)
        return task_of(container_step(analysis), NULL);
    return task_of(
        "Run it where there is a GPU, and ask the scheduler for one. To see this machine's",
        format("%s info", own_command()));
}

/* One command of the shim's may be a way to do several of the tasks. */
static void refer_to_earlier(struct step *step, struct list tasks)
{
    for (size_t at = 0; at < tasks.count; at++)
        FOR_EACH (const struct step, earlier, *(struct list *)tasks.items[at])
            if (step->command && earlier->command && strcmp(step->command, earlier->command) == 0)
                *step = (struct step){format("The command under %zu cures this too", at + 1), NULL,
                                      NULL};
}

struct list tasks_for(const struct analysis *analysis)
{
    struct list tasks = {0};
    if (analysis->no_device)
        list_add(&tasks, task_for_no_device(analysis));
    for (enum cure cure = 0; cure < CURE_COUNT; cure++) {
        struct analysis part = *analysis;
        part.causes = (struct list){0};
        FOR_EACH (const struct cause, cause, analysis->causes)
            if (cure_of(cause) == cure)
                list_add(&part.causes, cause);
        struct list steps = steps_for_causes(&part);
        FOR_EACH (struct step, step, steps)
            refer_to_earlier(step, tasks);
        if (steps.count)
            list_add(&tasks, NEW(struct list, steps.items, steps.count));
    }
    return tasks;
}

void print_tasks(struct list tasks)
{
    size_t number = 0;
    if (tasks.count) {
        say("%s", "");
        say(tasks.count > 1 ? "What to do (each number is needed):" : "What to do:");
    }
    FOR_EACH (const struct list, task, tasks) {
        number++;
        FOR_EACH (const struct step, step, *task) {
            const char *start = step == task->items[0]          ? format("%2zu.", number)
                                : has_prefix(step->text, "Or ") ? "   "
                                                                : "    Or:";
            print_step(start, step);
        }
    }
}

void print_json_tasks(struct list tasks)
{
    struct list steps = {0};
    long number = 0;
    json_open("step_numbers", '[');
    FOR_EACH (const struct list, task, tasks) {
        number++;
        for (size_t at = 0; at < task->count; at++)
            json_number(NULL, number);
        list_add_all(&steps, *task);
    }
    json_close(']');
    print_json_steps(steps);
}
