/* A library whose FUNCTION says, at its first call, whether its constructor has run. */
#include <stdbool.h>
#include <stdio.h>

static bool has_started, was_called;

__attribute__((constructor)) static void start(void)
{
    has_started = true;
}

int FUNCTION(void)
{
    if (!was_called)
        printf("%s: called %s the constructor\n", __func__, has_started ? "after" : "before");
    was_called = true;
    return 0;
}
