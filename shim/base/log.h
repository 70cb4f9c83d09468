#pragma once

#include "base/settings.h"

#include <stdbool.h>

/* What CUDASHIM_LOG asks for. */
enum log_level log_threshold(void);

/* Writes "cudashim: " and one line to stderr, in one call, if CUDASHIM_LOG asks for `level`.
 * Control characters in the text are escaped. Leaves errno alone. */
void log_line(enum log_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void log_ignored_setting(enum setting setting, const char *value);

/* Clips a path so that the cause which follows it still fits in the line. */
#define CLIPPED "%.700s"
