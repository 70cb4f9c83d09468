#include "serve/bridge/bridge.h"

int bridge_cudaGraphDebugDotPrint(enum table table, void *graph, const char *path, unsigned flags)
{
    enum { IN_RUNTIME_TYPES = 2 };
    return IN_CONTEXT(table, DRIVER(cuGraphDebugDotPrint, graph, path, flags | IN_RUNTIME_TYPES));
}
