/* The bridges that symbols.list declares with twin=. */
#include "dispatch/implementations.h"
#include "serve/bridge/bridge.h"

typedef int twin_type(word, word, word, word, word, word, word, word, word, word, word);

static int call_twin(enum function twin, const word at[MAX_TWIN_WORDS])
{
    twin_type *call = (twin_type *)call_target(TABLE_DRIVER, twin);
    return call(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9], at[10]);
}

int bridge_twin(enum table table, enum function twin, const word arguments[MAX_TWIN_WORDS])
{
    return IN_CONTEXT(table, call_twin(twin, arguments));
}

int bridge_contextless_twin(enum table table, enum function twin,
                            const word arguments[MAX_TWIN_WORDS])
{
    return CONTEXTLESS(table, call_twin(twin, arguments));
}
