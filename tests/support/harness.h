/* Tests register themselves with Check; each C file is one suite, named after it. */
#pragma once

#include <check.h>

#define TEST_LOOP(name, rounds)                                                                    \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        harness_add_from_file(__FILE__, name, rounds);                                             \
    }                                                                                              \
    START_TEST(name)
#define TEST(name) TEST_LOOP(name, 1)

/* Runs once for each word of an environment variable; the test starts with USE_WORD. */
#define TEST_EACH(name, variable) TEST_LOOP(name, harness_count_words(#variable))
#define USE_WORD(variable, as) harness_use_word(#variable, _i, #as)

/* Runs a bash command, after tests/support/prelude.sh, in a scratch directory that lasts for the
 * test. It must exit with 0. `out` and `err` are patterns, in which * stands for any text within a
 * line, ** for any text, and $NAME for that variable. */
#define expect(command, out, err) harness_expect(__FILE__, __LINE__, command, out, err)

/* Adds the test, to run with _i from `first` up to `end`, if $CHOSEN names it or its suite. */
void harness_add(const char *group, const TTest *test, int first, int end);
void harness_add_from_file(const char *file, const TTest *test, int rounds);
int harness_count_words(const char *variable);
void harness_use_word(const char *variable, int index, const char *as);
void harness_expect(const char *file, int line, const char *command, const char *out,
                    const char *err);
