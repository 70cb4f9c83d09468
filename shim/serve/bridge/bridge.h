/* What bridges share. A bridge does the work of a runtime function through the driver. */
#pragma once

#include "dispatch/call.h"
#include "dispatch/last_error.h"

/* Has the runtime set up the thread's context, as its own calls do, and gives that context. */
int bridge_context(enum table table, void **context);

/* Calls a driver function in the runtime's context, and makes a failure the thread's last error:
 * IN_CONTEXT(table, DRIVER(cuEventQuery, event)). The call may be made twice. */
#define IN_CONTEXT(table, call)                                                                    \
    __extension__({                                                                                \
        int outcome = bridge_has_context() ? (call) : STATUS_INVALID_CONTEXT;                      \
        last_error_record(table, bridge_mends_context(table, &outcome) ? (call) : outcome);        \
    })

bool bridge_has_context(void);

/* Whether *status blamed the context, and the runtime has now set one up. If the runtime could not,
 * *status becomes its error. */
bool bridge_mends_context(enum table table, int *status);
