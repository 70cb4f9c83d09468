/* The answer for several supposed drivers: a table of drivers by GPUs. */
#pragma once

#include "cli/causes/analysis.h"

enum { MAX_DRIVERS = 32 };

struct matrix_row {
    int driver;
    struct analysis *whole;           /* for all of its GPUs together */
    struct analysis *cells[MAX_GPUS]; /* NULL where no machine has that driver and that GPU */
};

struct matrix {
    struct question question;
    struct roots roots; /* with every file that has proved unreadable */
    struct matrix_row rows[MAX_DRIVERS];
    size_t row_count;
};

/* Takes the question, the roots and the driver of each row, and fills in the rest. */
void matrix_analyse(struct matrix *matrix);

/* The first row that fails, or else the first that has a doubt, or else the first. */
const struct analysis *matrix_worst(const struct matrix *matrix);

void print_matrix(const struct matrix *matrix, bool is_verbose);
void print_json_matrix(const struct matrix *matrix);
