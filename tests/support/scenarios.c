/* Makes a Check test of each tests/scenarios/SUITE/NAME.sh. A line "# each: VARIABLE in WORDS"
 * makes one for each word, after expanding the variables in WORDS. */
#include "harness.h"

#include <err.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

static struct scenario {
    TTest test;
    char suite[64], name[256], variable[64];
    const char *word;
} scenarios[8192];
static int count;

static void run_scenario(int index)
{
    const struct scenario *scenario = &scenarios[index];
    if (*scenario->variable) {
        ck_assert_msg(scenario->word, "its \"each\" line gives no word");
        setenv(scenario->variable, scenario->word, 1);
    }
    setenv("SCENARIO_FILE", scenario->test.file, 1);
    /* A file, not a pipe, which a stray child could hold open. */
    // NOLINTNEXTLINE(cert-env33-c)
    int status = system("\"$ROOT/tests/support/scenario.sh\" \"$ROOT/$SCENARIO_FILE\" "
                        "</dev/null >\"$PWD.log\" 2>&1");
    char path[4096], report[12000] = "";
    snprintf(path, sizeof path, "%s.log", getenv("PWD"));
    FILE *log = fopen(path, "r");
    ck_assert(log);
    size_t length = fread(report, 1, sizeof report - 1, log);
    fclose(log);
    if (status == 0 && length == 0)
        return;
    printf("\nFAILED %s/%s\n%s%s--- its files are in %s\n\n", scenario->suite, scenario->name,
           status ? "" : "--- printed outside any step\n", report, getenv("PWD"));
    fflush(stdout);
    ck_abort_msg("see above");
}

static void add(const char *file, const char *variable, const char *word)
{
    if (count == sizeof scenarios / sizeof *scenarios)
        errx(EXIT_FAILURE, "too many scenarios");
    struct scenario *scenario = &scenarios[count];
    char name[128];
    if (sscanf(file, "tests/scenarios/%63[^/]/%127[^.]", scenario->suite, name) != 2)
        errx(EXIT_FAILURE, "%s: the name is too long", file);
    if (word)
        snprintf(scenario->name, sizeof scenario->name, "%s with %s=%s", name, variable, word);
    else
        snprintf(scenario->name, sizeof scenario->name, "%s", name);
    snprintf(scenario->variable, sizeof scenario->variable, "%s", variable);
    scenario->word = word;
    scenario->test = (TTest){.name = scenario->name, .fn = run_scenario, .file = file};
    harness_add(scenario->suite, &scenario->test, count, count + 1);
    count++;
}

static void add_file(const char *file)
{
    char line[1024], variable[64] = "", list[1024];
    FILE *text = fopen(file, "r");
    if (!text)
        err(EXIT_FAILURE, "%s", file);
    wordexp_t words = {0};
    while (fgets(line, sizeof line, text))
        if (strncmp(line, "# each:", strlen("# each:")) == 0 &&
            (*variable || sscanf(line, "# each: %63s in %1023[^\n]", variable, list) != 2 ||
             wordexp(list, &words, WRDE_NOCMD) != 0))
            errx(EXIT_FAILURE, "%s: it takes one line \"# each: VARIABLE in WORDS\"", file);
    fclose(text);
    for (size_t at = 0; at < words.we_wordc; at++)
        add(file, variable, words.we_wordv[at]);
    if (!words.we_wordc)
        add(file, variable, NULL);
}

/* The working directory is the checkout. */
__attribute__((constructor)) static void add_scenarios(void)
{
    static glob_t files;
    glob("tests/scenarios/*/*.sh", 0, NULL, &files);
    for (size_t at = 0; at < files.gl_pathc; at++)
        add_file(files.gl_pathv[at]);
}
