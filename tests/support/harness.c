#include "harness.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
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

/* Gives the word at `index`, or the count of words where there is no such word. */
static int find_word(const char *variable, int index, char word[64])
{
    const char *list = getenv(variable);
    int count = 0;
    for (int used; list && sscanf(list, "%63s%n", word, &used) == 1 && count != index; list += used)
        count++;
    return count;
}

/* At least one, so that an empty list fails. */
int harness_count_words(const char *variable)
{
    int count = find_word(variable, -1, (char[64]){0});
    return count ? count : 1;
}

void harness_use_word(const char *variable, int index, const char *as)
{
    char word[64] = "";
    find_word(variable, index, word);
    ck_assert_msg(word[0], "%s is empty", variable);
    setenv(as, word, 1);
}

static bool matches(const char *pattern, const char *text)
{
    for (; *pattern && *pattern != '*'; pattern++, text++) {
        char name[32];
        const char *value = sscanf(pattern, "$%31[A-Z_]", name) == 1 ? getenv(name) : NULL;
        if (value)
            return strncmp(text, value, strlen(value)) == 0 &&
                   matches(pattern + 1 + strlen(name), text + strlen(value));
        if (*pattern != *text)
            return false;
    }
    if (!*pattern)
        return !*text;
    bool spans_lines = pattern[1] == '*';
    while (!matches(pattern + 1 + spans_lines, text))
        if (!*text || (*text++ == '\n' && !spans_lines))
            return false;
    return true;
}

static char *read_all(FILE *file)
{
    char *text = NULL;
    rewind(file);
    if (getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        free(text);
        text = strdup("");
    }
    fclose(file);
    return text;
}

void harness_expect(const char *file, int line, const char *command, const char *out,
                    const char *err)
{
    FILE *out_file = tmpfile(), *err_file = tmpfile();
    ck_assert(out_file && err_file);
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(out_file), STDOUT_FILENO);
        dup2(fileno(err_file), STDERR_FILENO);
        execlp("bash", "bash", "-c", ". \"$ROOT/tests/support/prelude.sh\"; eval \"$0\"", command,
               NULL);
        _exit(127);
    }
    int status;
    ck_assert(waitpid(child, &status, 0) == child);
    char *got_out = read_all(out_file), *got_err = read_all(err_file);
    ck_assert_msg(status == 0 && matches(out, got_out) && matches(err, got_err),
                  "\n%s:%d: %.600s\nwait status %d\n--- stdout\n%.1000s--- expected\n%.500s\n"
                  "--- stderr\n%.1000s--- expected\n%.500s",
                  file, line, command, status, got_out, out, got_err, err);
    free(got_out);
    free(got_err);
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
