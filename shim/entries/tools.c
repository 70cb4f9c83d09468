#include "entries/tools.h"

#include "entries/front.h"
#include "find/library.h"

#include <stdatomic.h>
#include <stddef.h>

/* These functions take at most eight arguments, all integers or pointers, and return a status. To
 * pass on more words than a function has does no harm on either architecture. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h
typedef int words_function(WORDS);

static _Atomic(entry) tools[DRIVER_FUNCTIONS];

/* Reading the driver's symbols for each of a runtime's 500 lookups would add a fifth to its start.
 */
static entry of_driver(enum function function)
{
    static _Atomic(entry) known[DRIVER_FUNCTIONS];
    entry real = known[function];
    if (!real && (real = library_symbol(TABLE_DRIVER, function)) && library_is_pinned(TABLE_DRIVER))
        known[function] = real;
    return real;
}

/* A tool may pass its call on to the name that the shim exports, and so come back here. */
static int call_tool(enum function function, WORDS)
{
    static _Thread_local bool is_in_tool;
    if (is_in_tool)
        return ((words_function *)of_driver(function))(a, b, c, d, e, f, g, h);
    is_in_tool = true;
    int status = ((words_function *)(entry)tools[function])(a, b, c, d, e, f, g, h);
    is_in_tool = false;
    return status;
}

#define X(name)                                                                                    \
    static int call_tools_##name(WORDS)                                                            \
    {                                                                                              \
        return call_tool(F_##name, a, b, c, d, e, f, g, h);                                        \
    }
FOR_EACH_FRONT_FUNCTION(X)
X(cuInit)
#undef X

static entry caller_of_tool(enum function function)
{
#define X(name) function == F_##name ? (entry)call_tools_##name:
    return FOR_EACH_FRONT_FUNCTION(X) X(cuInit) NULL;
#undef X
}

bool tool_adopt(enum function function, entry of_tool)
{
    entry earlier = NULL;
    return caller_of_tool(function) && of_driver(function) &&
           (atomic_compare_exchange_strong(&tools[function], &earlier, of_tool) ||
            earlier == of_tool);
}

bool tool_is_adopted(enum function function)
{
    return tools[function];
}

entry tool_or_driver(enum function function)
{
    return tools[function] ? caller_of_tool(function) : of_driver(function);
}
