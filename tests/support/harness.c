#include "harness.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Suite *suite;

static void enter_scratch_directory(void)
{
    char *path;
    ck_assert(asprintf(&path, "%s/XXXXXX", getenv("SCRATCH")) > 0);
    ck_assert(mkdtemp(path) && chdir(path) == 0);
    setenv("PWD", path, 1);
    free(path);
}

/* Whether a word of the variable is GROUP or GROUP/NAME. A name ends at a blank. */
static bool is_named_in(const char *variable, const char *group, const char *name)
{
    const char *list = getenv(variable);
    char word[256], full[256];
    snprintf(full, sizeof full, "%s/%.*s", group, (int)strcspn(name, " "), name);
    for (int used; list && sscanf(list, "%255s%n", word, &used) == 1; list += used)
        if (strcmp(word, group) == 0 || strcmp(word, full) == 0)
            return true;
    return false;
}

void harness_add(const char *group, const TTest *test, int first, int end)
{
    static TCase *current;
    static const char *current_group = "";
    if (!is_named_in("CHOSEN", group, test->name))
        return;
    if (!suite)
        suite = suite_create(program_invocation_short_name);
    if (strcmp(group, current_group) != 0) {
        current_group = group;
        current = tcase_create(group);
        tcase_set_timeout(current, 900);
        tcase_add_checked_fixture(current, enter_scratch_directory, NULL);
        suite_add_tcase(suite, current);
    }
    tcase_add_loop_test(current, test, first, end);
}

void harness_add_from_file(const char *file, const TTest *test, int rounds)
{
    static char groups[256][64];
    static int count;
    char group[64];
    sscanf(strrchr(file, '/'), "/%63[^.]", group);
    if (!count || strcmp(group, groups[count - 1]) != 0)
        memcpy(groups[count++], group, sizeof group);
    harness_add(groups[count - 1], test, 0, rounds);
}

int main(void)
{
    if (!getenv("SCRATCH")) {
        fputs("Run this through make: make test ONLY=SUITE/NAME\n", stderr);
        return EXIT_FAILURE;
    }
    /* The chosen tests may all be another program's. run_suites.sh sees that each of them ran. */
    if (!suite)
        return EXIT_SUCCESS;
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
