/* What the sections on execution contexts share. */
#pragma once

#include "../oracle.h"

/* Describes that many of the first GPU's multiprocessors. */
cudaDevResourceDesc_t describe_processors(unsigned count);
cudaExecutionContext_t new_green_context(unsigned processors);
cudaExecutionContext_t primary_context(void);
cudaStream_t new_stream_in(cudaExecutionContext_t context);

/* A kernel node with enough blocks to reach every multiprocessor that it may use. */
struct cudaGraphNodeParams marking_node(cudaExecutionContext_t context);
/* Waits, counts the multiprocessors that such a kernel has marked, and clears the marks. */
int processors_used(void);
int processors_used_by(cudaGraphExec_t executable);
