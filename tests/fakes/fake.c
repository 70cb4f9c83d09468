#include "fake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma weak fake_hook

extern const int fake_release;
static _Thread_local int last_error;

static bool is(const struct fake_call *call, const char *name)
{
    return strcmp(call->name, name) == 0;
}

static void trace(const struct fake_call *call, long words)
{
    printf("%s %d.%d: %s(", call->major ? "runtime" : "driver", fake_release / 1000,
           fake_release % 1000 / 10, call->name);
    for (int at = 0; at < words; at++)
        printf("%s%ld", at ? " " : "", (long)call->words[at]);
    puts(")");
}

static long planned_failure(const struct fake_call *call)
{
    const char *plan = getenv("FAKE_FAIL");
    size_t length = strlen(call->name);
    bool applies = plan && strncmp(plan, call->name, length) == 0 && plan[length] == ':';
    return applies ? strtol(plan + length + 1, NULL, 10) : 0;
}

/* What the shim asks by itself, and what a program asks before anything else. Never traced. */
static bool answer_query(struct fake_call *call)
{
    void *out = (void *)call->words[0];
    if (is(call, "cuDriverGetVersion") || is(call, "cudaRuntimeGetVersion")) {
        *(int *)out = fake_release;
    } else if (is(call, "cuCtxGetCurrent")) {
        *(uintptr_t *)out = 0xc0;
    } else if (is(call, "cudaGetDeviceCount")) {
        *(int *)out = 1;
    } else if (is(call, "cudaPeekAtLastError") || is(call, "cudaGetLastError")) {
        call->result = last_error;
        last_error = is(call, "cudaGetLastError") ? 0 : last_error;
    } else {
        return false;
    }
    return true;
}

long fake_answer(struct fake_call *call)
{
    bool is_answered = fake_hook && fake_hook(call);
    if (!is_answered && !(call->result = planned_failure(call)) && answer_query(call))
        return call->result;
    const char *traced_words = getenv("FAKE_TRACE");
    if (!is_answered && traced_words)
        trace(call, strtol(traced_words, NULL, 10));
    if (!is_answered && !call->result && strstr(call->name, "DeviceGetAttribute"))
        *(int *)call->words[0] = 7;
    if (!is_answered && !call->result &&
        (is(call, "cudaMallocManaged") || is(call, "cuMemPoolCreate")))
        *(uintptr_t *)call->words[0] = 4096;
    if (call->result > 0)
        last_error = (int)call->result;
    return call->result;
}
