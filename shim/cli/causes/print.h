/* Causes and steps as text, and as JSON. */
#pragma once

#include "cli/causes/advice.h"

void print_causes(const struct analysis *analysis, struct list causes, bool is_verbose);
void print_step(const char *start, const struct step *step);
void print_json_causes(const struct analysis *analysis, const char *key, struct list causes);
void print_json_steps(struct list steps);

/* `colour` is a terminal's code, such as "1;32". It is left out where the output is no terminal. */
void say_in_colour(const char *colour, const char *line);
