/* The causes of a run that failed. They are check's, for the processes as they really were. */
#pragma once

#include "cli/check/analysis.h"
#include "cli/why/trace.h"

/* `command` is the line that starts the run, for a shell. Only causes that showed in it are kept.
 */
void diagnose(struct analysis *analysis, const struct traces *traces, const char *command);
