/* The C types of CUDA's functions, as symbols.list gives them: cuInit_type, and so on. This also
 * declares each stub_, bridge_, emulate_ and wrap_ function that the list calls for. */
#pragma once

#include "base/cuda_types.h"
#include "base/functions.h"
#include "base/status.h"

#include "prototypes.h"

/* What a _ptsz function means by its stream. */
static inline void *per_thread(void *stream)
{
    return stream ? stream : (void *)2;
}
