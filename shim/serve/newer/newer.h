/* A release adds values as well as functions: attributes, flags, formats, types of node. The
 * wrappers here serve those through the driver, on a runtime that predates them. symbols.list says
 * with newer= which runtimes need each wrapper, and scripts/values.list lists the values. */
#pragma once

#include "dispatch/bind.h"
#include "find/library.h"
#include "serve/bridge/bridge.h"

/* Of 11.x, the first release with its exports: 11.5 counts as 11.4, and 11.7 as 11.6. */
bool library_predates(enum table table, int release);

/* Some values are costly to recognise, such as the format of an array, and the runtime refuses them
 * with no harm done. So their wrappers make the runtime's call first. A refusal overwrites the
 * thread's last error, which the program may not have read yet, so a wrapper reads it before that
 * call, and gives it to last_error_restore or to one of the two functions below. */
int unread_error(enum table table);

/* Whether the runtime refused a channel format. If so, the unread error is put back. */
bool refused_format(enum table table, int status, int unread);

/* From 12.8 a call takes a cudaKernel_t wherever it takes a kernel's host address, and from 13.1 a
 * kernel node takes a cudaFunction_t too. If the runtime refused `kernel` for being such a handle,
 * this puts the unread error back and gives the driver's function. Otherwise it gives NULL. */
void *refused_handle(enum table table, int status, int unread, const void *kernel);
