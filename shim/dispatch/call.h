/* How bridges, emulation and wrappers call CUDA with none of its headers.
 *
 * On both architectures an integer or a pointer fills one register or one stack word, and the
 * callee ignores words that it does not take. So one signature serves every such function. */
#pragma once

#include "base/functions.h"
#include "base/status.h"

typedef uintptr_t word;
typedef int (*word_function)(word, word, word, word, word, word, word, word, word, word, word);

/* Converts up to 11 arguments, and pads them with zeros. */
#define WORDS(...) PADDED_WORDS(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define PADDED_WORDS(a, b, c, d, e, f, g, h, i, j, k, ...)                                         \
    (word)(a), (word)(b), (word)(c), (word)(d), (word)(e), (word)(f), (word)(g), (word)(h),        \
        (word)(i), (word)(j), (word)(k)

extern _Atomic(word_function) call_targets[SLOT_COUNT] __attribute__((visibility("hidden")));
word_function call_find_target(enum table table, enum function function);

/* Goes past any wrapper. What nothing serves gives 801 in silence: the program did not call it. */
static inline word_function call_target(enum table table, enum function function)
{
    word_function known = call_targets[slot_index(table, function)];
    return known ? known : call_find_target(table, function);
}

#define CALL(table, function, ...) call_target(table, function)(WORDS(__VA_ARGS__))
#define DRIVER(name, ...) CALL(TABLE_DRIVER, F_##name, __VA_ARGS__)
#define RUNTIME(table, name, ...) CALL(table, F_##name, __VA_ARGS__)

/* For a function that passes on N words: its parameters are WORDS_N(word), and WORDS_N() uses them.
 */
#define WORDS_1(type) type a
#define WORDS_2(type) WORDS_1(type), type b
#define WORDS_3(type) WORDS_2(type), type c
#define WORDS_4(type) WORDS_3(type), type d
#define WORDS_5(type) WORDS_4(type), type e
#define WORDS_6(type) WORDS_5(type), type f
#define WORDS_7(type) WORDS_6(type), type g
#define WORDS_8(type) WORDS_7(type), type h
#define WORDS_9(type) WORDS_8(type), type i

/* What a _ptsz function means by its stream. */
static inline void *per_thread(void *stream)
{
    return stream ? stream : (void *)2;
}
