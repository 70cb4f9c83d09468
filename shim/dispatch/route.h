/* Which way each name goes. */
#pragma once

#include "base/config.h"
#include "cudashim.h"

/* A driver and runtimes, real or supposed. */
struct installation {
    bool (*has_library)(const struct installation *self, enum table table);
    bool (*has_function)(const struct installation *self, enum table table, enum function function);
    enum fallback fallback;
    int max_version;
};

enum cudashim_route route_decide(const struct installation *installation, enum table table,
                                 enum function function);

const char *route_name(enum cudashim_route route);

/* The libraries and settings of this process. */
struct installation route_installation(void);
enum cudashim_route route_of(enum table table, enum function function);
