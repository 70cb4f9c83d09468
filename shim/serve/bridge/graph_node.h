#pragma once

#include "serve/bridge/function.h"

enum {
    NODE_KERNEL = 0,
    NODE_COPY = 1,
    NODE_FILL = 2,
    NODE_DRIVER_ONLY = 12,
    NODE_CONDITIONAL = 13
};

/* The driver's form of the runtime's kernel node. A failure becomes the last error. */
int bridge_kernel_node(enum table table, struct kernel_node *to, const struct kernel_node *from);
