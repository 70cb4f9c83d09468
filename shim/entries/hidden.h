/* The shim exports every CUDA name, and the loader cannot be told to hide one from some objects. An
 * object that was not linked with the shim must still get what the name would have meant to it. */
#pragma once

#include <link.h>
#include <stdbool.h>

/* Whether an address is that of one of the shim's exports of CUDA's names. */
bool is_own_export(uintptr_t address);

struct hidden_definition {
    void *address; /* NULL if, but for the shim, the name would be undefined */
    bool is_variable;
    bool is_shim_linked; /* by the user or the program, and so stands for NVIDIA's libraries */
};

/* `user` may be NULL. This changes what dlerror would say. */
struct hidden_definition hidden_definition_for(const struct link_map *user, const char *name);
