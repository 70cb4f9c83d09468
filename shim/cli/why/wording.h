/* The record's keywords in a user's words. A keyword of a later release stands for itself. */
#pragma once

#include "base/record.h"

/* What follows "The kernels were": "compiled by ptxas". */
const char *remedy_text(const struct event_record *repair);

/* What follows "The shim cannot cure that:". */
const char *obstacle_text(const struct event_record *refusal);

bool lacks_code(const struct event_record *refusal);
