#include "cli/causes/print.h"

#include "cli/causes/explain.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Without --verbose, so that a whole environment fits a screen. */
enum { CAUSES_OF_A_KIND = 3 };

void say_in_colour(const char *colour, const char *line)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    bool has_colour = isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
                      !(terminal && strcmp(terminal, "dumb") == 0);
    if (has_colour)
        printf("\033[%sm", colour);
    say("%s", line);
    if (has_colour)
        printf("\033[m");
}

static void print_rest_of_kind(const struct list *rest)
{
    const struct cause *first = rest->items[0];
    struct list names = {0};
    FOR_EACH (const struct cause, cause, *rest)
        list_add(&names,
                 first->kind <= CAUSE_OFF_PATH ? cause->name : short_path(cause->files.items[0]));
    say("  - The same goes for %s.",
        first->kind <= CAUSE_OFF_PATH ? all_of(&names) : some_of(&names));
}

void print_causes(const struct analysis *analysis, struct list causes, bool is_verbose)
{
    for (enum cause_kind kind = 0; kind < CAUSE_KINDS; kind++) {
        struct list rest = {0};
        size_t count = 0, shown = 0;
        FOR_EACH (const struct cause, cause, causes)
            count += cause->kind == kind;
        FOR_EACH (const struct cause, cause, causes) {
            if (cause->kind != kind)
                continue;
            if (is_verbose || count <= CAUSES_OF_A_KIND || ++shown < CAUSES_OF_A_KIND ||
                cause->table != TABLE_NONE)
                say("  - %s", cause_text(analysis, cause));
            else
                list_add(&rest, cause);
        }
        if (rest.count)
            print_rest_of_kind(&rest);
    }
}

void print_step(const char *start, const struct step *step)
{
    say("%s %s%s", start, step->text, step->command ? ":" : ".");
    if (step->command)
        say_in_colour("1", format("      %s", step->command));
    if (step->then)
        say_in_colour("1", format("      %s", step->then));
}

void print_json_causes(const struct analysis *analysis, const char *key, struct list causes)
{
    causes = sorted_causes(causes);
    json_open(key, '[');
    FOR_EACH (const struct cause, cause, causes) {
        const struct dependency *library = cause->library;
        bool is_in_use = library && library->file && library->found_by != FOUND_NOWHERE;
        json_open(NULL, '{');
        json_string("kind", cause_code(cause->kind));
        json_string("text", cause_text(analysis, cause));
        json_strings("files", cause->files);
        json_strings("names", cause->names);
        json_string("in_use", is_in_use ? library->file->path : NULL);
        json_string("better", cause->better);
        json_bool("served", cause_is_served(cause));
        json_close('}');
    }
    json_close(']');
}

static const char *command_line(const struct step *step)
{
    return step->then ? format("%s && %s", step->command, step->then) : step->command;
}

void print_json_steps(struct list steps)
{
    json_open("advice", '[');
    FOR_EACH (const struct step, step, steps)
        json_string(NULL, step->command ? format("%s: %s", step->text, command_line(step))
                                        : format("%s.", step->text));
    json_close(']');
    json_open("commands", '[');
    FOR_EACH (const struct step, step, steps)
        json_string(NULL, command_line(step));
    json_close(']');
}
