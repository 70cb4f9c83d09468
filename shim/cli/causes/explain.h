/* An analysis in sentences. */
#pragma once

#include "cli/causes/analysis.h"

enum answer { ANSWER_YES, ANSWER_PARTLY, ANSWER_NO };

struct verdict {
    enum answer answer;
    const char *text;
    const char *scope; /* what "It can run" covers; NULL for any other verdict */
};

struct verdict verdict_of(const struct analysis *analysis);

/* "no-code": for JSON. */
const char *cause_code(enum cause_kind kind);
const char *cause_text(const struct analysis *analysis, const struct cause *cause);

/* The causes, in the order of their kinds. */
struct list sorted_causes(struct list causes);

/* For a missing library: the name of a copy of another major that is here, or NULL. */
const char *other_major_of(const struct analysis *analysis, const struct cause *cause);
