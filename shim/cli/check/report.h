/* An analysis as text, and as JSON. docs/check.md describes both. */
#pragma once

#include "cli/causes/print.h"

void print_report(const struct analysis *analysis, bool is_verbose);
/* Within an object that the caller has opened. */
void print_json_fields(const struct analysis *analysis);

/* The tables of --verbose. */
void print_tables(const struct analysis *analysis);

/* What is wrong comes first, and then the newest. */
struct list sorted_findings(const struct analysis *analysis);

/* Whether it is one of the newest functions, which decide the release that the files need. */
bool sets_floor(const struct analysis *analysis, const struct finding *finding);

const char *outcome_name(enum outcome outcome);
