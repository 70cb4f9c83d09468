#pragma once

#include "serve/bridge/function.h"

enum {
    NODE_KERNEL = 0,
    NODE_COPY = 1,
    NODE_FILL = 2,
    NODE_HOST = 3,
    NODE_CHILD = 4,
    NODE_RECORD = 7,
    NODE_SIGNAL_SEMAPHORES = 8,
    NODE_WAIT_FOR_SEMAPHORES = 9,
    NODE_DRIVER_ONLY = 12,
    NODE_CONDITIONAL = 13,
    NODE_COPY_BATCH = 14,
};

/* Makes the driver's form of the runtime's kernel node, with that function. Returns `to`. */
struct kernel_node *bridge_kernel_node(struct kernel_node *to, const struct kernel_node *from,
                                       void *function);

/* Whether the major's newest runtime has parameters for that type of node. */
bool bridge_knows_node(enum table table, int type);
