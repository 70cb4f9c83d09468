/* The bridges that symbols.list declares with twin=. */
#include "dispatch/implementations.h"
#include "serve/bridge/bridge.h"

typedef int twin_type(word, word, word, word, word, word, word, word, word, word, word);

int bridge_twin(enum table table, enum function twin, const word arguments[MAX_TWIN_WORDS])
{
    const word *at = arguments;
    twin_type *call = (twin_type *)call_target(TABLE_DRIVER, twin);
    return IN_CONTEXT(
        table, call(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9], at[10]));
}
