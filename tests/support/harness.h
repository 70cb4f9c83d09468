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

/* Adds the test, to run with _i from `first` up to `end`. */
void harness_add(const char *suite, const TTest *test, int first, int end);
void harness_add_from_file(const char *file, const TTest *test, int rounds);
