/* What bridges share. A bridge does the work of a runtime function through the driver. */
#pragma once

#include "dispatch/call.h"
#include "dispatch/last_error.h"

/* Has the runtime set up the thread's context, as its own calls do, and gives that context. */
int bridge_context(enum table table, void **context);

/* Both call a driver function, perhaps more than once, and make a failure the thread's last error:
 * IN_CONTEXT(table, DRIVER(cuEventQuery, event)). IN_CONTEXT first makes sure of a context.
 * CONTEXTLESS sets one up only if the driver asks for it, because a context takes memory on a GPU.
 * Use the one that NVIDIA's runtime does for that function: the oracle shows which. */
#define IN_CONTEXT(table, call)                                                                    \
    CONTEXTLESS(table, bridge_has_context() ? (call) : STATUS_INVALID_CONTEXT)
#define CONTEXTLESS(table, call)                                                                   \
    __extension__({                                                                                \
        int outcome;                                                                               \
        enum preparation prepared = PREPARED_NOTHING;                                              \
        while ((outcome = (call)) && bridge_prepares_more(table, &outcome, &prepared))             \
            continue;                                                                              \
        outcome ? last_error_record(table, outcome) : STATUS_SUCCESS;                              \
    })

bool bridge_has_context(void);

/* Whether *status asked for the next step, and the runtime has now taken it. If the runtime could
 * not, *status becomes its error. */
enum preparation { PREPARED_NOTHING, PREPARED_DRIVER, PREPARED_CONTEXT };
bool bridge_prepares_more(enum table table, int *status, enum preparation *prepared);
