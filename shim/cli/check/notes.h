/* What is worth knowing about the files, though it is no cause of failure. */
#pragma once

#include "cli/causes/examine.h"

void examine_file_for_notes(struct examination *examination, const struct dependency *user);
void examine_hazards(struct examination *examination);

/* Comes after the last process. */
void note_absent_names(struct analysis *analysis);
