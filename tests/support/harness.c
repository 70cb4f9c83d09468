/* With no argument, a Check program lists its tests, one a line. With one of those, it runs it. */
#include "harness.h"

#include <err.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct added_test {
    char name[384]; /* SUITE/NAME */
    const TTest *test;
    int first, end;
} tests[8192];
static int count;

static void enter_scratch_directory(void)
{
    char *path;
    ck_assert(asprintf(&path, "%s/XXXXXX", getenv("SCRATCH")) > 0);
    ck_assert(mkdtemp(path) && chdir(path) == 0);
    setenv("PWD", path, 1);
    free(path);
}

void harness_add(const char *suite, const TTest *test, int first, int end)
{
    if (count == sizeof tests / sizeof *tests)
        errx(EXIT_FAILURE, "too many tests");
    struct added_test *added = &tests[count++];
    *added = (struct added_test){.test = test, .first = first, .end = end};
    snprintf(added->name, sizeof added->name, "%s/%s", suite, test->name);
}

void harness_add_from_file(const char *file, const TTest *test, int rounds)
{
    char suite[64];
    sscanf(strrchr(file, '/'), "/%63[^.]", suite);
    harness_add(suite, test, 0, rounds);
}

static bool passes(const struct added_test *added)
{
    TCase *test_case = tcase_create(added->name);
    const char *seconds = getenv("TIME_LIMIT"); /* from run_suites.sh */
    tcase_set_timeout(test_case, seconds ? strtod(seconds, NULL) : 0);
    tcase_add_checked_fixture(test_case, enter_scratch_directory, NULL);
    tcase_add_loop_test(test_case, added->test, added->first, added->end);
    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, test_case);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    /* CK_RUN_CASE in the environment makes Check pass over a test in silence. */
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed;
}

int main(int argument_count, char **arguments)
{
    if (!getenv("SCRATCH"))
        errx(EXIT_FAILURE, "run this through make: make test ONLY=SUITE/NAME");
    for (int at = 0; at < count; at++) {
        if (argument_count == 1)
            puts(tests[at].name);
        else if (strcmp(arguments[1], tests[at].name) == 0)
            return passes(&tests[at]) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argument_count > 1)
        errx(EXIT_FAILURE, "there is no test named %s", arguments[1]);
    return EXIT_SUCCESS;
}
