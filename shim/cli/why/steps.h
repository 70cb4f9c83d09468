/* The steps for the causes of a run, with those that are all needed told from alternatives. */
#pragma once

#include "cli/causes/advice.h"

/* A list of lists of steps. One step of each list is needed, and the best comes first. */
struct list tasks_for(const struct analysis *analysis);

/* A task of one step. */
struct list *task_of(const char *text, const char *command);

void print_tasks(struct list tasks);
void print_json_tasks(struct list tasks);
