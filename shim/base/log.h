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

/* `cudashim why` sets this to the start of a path. The shim adds its events to the file that has
 * the process's number after that, where the loader writes its own lines too:
 *
 *     bridged NAME    emulated NAME    wrapped NAME    stub MAJOR|NAME
 *     repaired REMEDY|FILE    unrepaired PTX VERSION|OBSTACLE|FILE    no-code GPU|TARGETS|FILE
 *
 * FILE is empty for an image that lies in none. */
#define EVENT_VARIABLE "CUDASHIM_PRIVATE_EVENTS"
#define EVENT_PREFIX "cudashim: "
bool log_is_watched(void);
void log_event(const char *format, ...) __attribute__((format(printf, 1, 2)));
