#include "cli/check/check.h"
#include "cli/check/matrix.h"
#include "cli/check/report.h"
#include "cli/machine/gpu_support.h"
#include "cli/model/python_reader.h"
#include "cli/support/exit_status.h"
#include "cli/support/names.h"
#include "cli/support/options.h"
#include "cli/support/output.h"

#include <ctype.h>
#include <stdlib.h>

static const char help[] =
    "Usage: cudashim check [OPTION...] FILE|DIR|WHEEL... | -m MODULE...\n"
    "\n"
    "Says whether programs and libraries can run on a machine, may fail or cannot, and what to "
    "do.\n"
    "It reads them and their dependencies, and runs none of them.\n"
    "\n"
    "  --driver RELEASE               suppose this driver, such as 12.2, 535 or none; may be "
    "repeated\n"
    "  --runtime RELEASE              suppose this runtime, or none; give one for each major\n"
    "  --arch GPU                     suppose this GPU, such as sm_90, 9.0 or 90; may be repeated\n"
    "  --fail-on missing|stub|doubt   stub passes what `run` would cure; doubt fails a doubt too\n"
    "  -m MODULE                      a Python module; several are taken in the order of import\n"
    "  -v, --verbose                  add every note, and tables of libraries, functions and "
    "kernels\n"
    "  --json                         print JSON, with every function\n"
    "\n"
    "Exit 0: it can run, or it may fail. 1: it cannot run as it is.\n"
    "2: bad usage, or a file or its Python cannot be read.\n";

static const char *trimmed(const char *value)
{
    struct text word = text_trim(text_of(value));
    return string_of(word);
}

static int supposed_release(const char *option, const char *value)
{
    return strcasecmp(trimmed(value), "none") ? option_value(option, SETTING_MAX_VERSION, value)
                                              : 0;
}

/* nvidia-smi shows the driver's own number, such as 535.104.05, before its release of CUDA. */
static int supposed_driver(const char *value)
{
    const char *word = trimmed(value);
    bool is_number = strspn(word, "0123456789") == 3 && !word[strspn(word, "0123456789.")];
    int release =
        is_number ? release_of_branch(strtol(word, NULL, 10)) : supposed_release("driver", value);
    if (is_number && !release)
        fail("--driver takes a driver from 450 on, which is CUDA 11.0, not '%s'", value);
    return release;
}

static void suppose_driver(struct matrix *matrix, int release)
{
    matrix->question.supposes_driver = true;
    size_t at = 0;
    while (at < matrix->row_count && matrix->rows[at].driver != release)
        at++;
    if (at == MAX_DRIVERS)
        fail("--driver takes up to %d drivers", MAX_DRIVERS);
    matrix->rows[at].driver = release;
    matrix->row_count += at == matrix->row_count;
}

static void suppose_runtime(struct question *question, int release)
{
    question->supposes_runtimes = true;
    if (table_of_major(release / 1000) == TABLE_NONE)
        fail("--runtime: this shim knows no CUDA %d", release / 1000);
    if (!release)
        return;
    int *supposed = &question->supposed[table_of_major(release / 1000)];
    if (*supposed && *supposed != release)
        fail("--runtime takes one release of each major, not %s and %s: check them in turn",
             release_text(*supposed), release_text(release));
    *supposed = release;
}

/* A GPU is no "a" or "f" one, but people copy the name of a target. 0 for what is no GPU. */
static int gpu_named(const char *name)
{
    enum { OLDEST = 30, NEWEST = 999 };
    name += strncasecmp(name, "sm", 2) == 0 ? 2 : strncasecmp(name, "compute", 7) == 0 ? 7 : 0;
    name += *name == '_';
    char *end = "?";
    long gpu = isdigit((unsigned char)*name) ? strtol(name, &end, 10) : 0;
    if (gpu < NEWEST && *end == '.' && isdigit((unsigned char)end[1])) {
        gpu = gpu * 10 + (end[1] - '0');
        end += 2;
    }
    end += *end && strchr("afAF", *end);
    return !*end && gpu >= OLDEST && gpu <= NEWEST ? (int)gpu : 0;
}

static void suppose_gpus(struct question *question, const char *value)
{
    static const char separators[] = ",; \t\r\n";
    const char *list = value[strspn(value, separators)] ? value : "?";
    for (struct text word; text_next(&list, separators, &word);) {
        int gpu = gpu_named(string_of(word));
        if (!gpu)
            fail("--arch takes a GPU, such as sm_90, 9.0 or 90, not '%s'", value);
        size_t at = 0;
        while (at < question->gpu_count && question->gpus[at] != gpu)
            at++;
        if (at == MAX_GPUS)
            fail("--arch takes up to %d GPUs", MAX_GPUS);
        question->gpus[at] = gpu;
        question->gpu_count += at == question->gpu_count;
    }
}

/* stub and doubt may both be given. */
static void fail_on(struct question *question, const char *value)
{
    if (strcasecmp(trimmed(value), "stub") == 0)
        question->accepts_shim = true;
    else if (strcasecmp(trimmed(value), "doubt") == 0)
        question->fails_on_doubt = true;
    else if (strcasecmp(trimmed(value), "missing") == 0)
        question->accepts_shim = question->fails_on_doubt = false;
    else
        fail("--fail-on takes missing, stub or doubt, not '%s'", value);
}

struct request {
    struct list modules;
    bool wants_json, is_verbose;
};

/* With --python-interpreter, `python -m cudashim` names its own interpreter. */
static struct request read_options(int count, char **arguments, struct matrix *matrix)
{
    static const struct option options[] = {{"driver", required_argument, NULL, 'd'},
                                            {"runtime", required_argument, NULL, 'r'},
                                            {"arch", required_argument, NULL, 'a'},
                                            {"fail-on", required_argument, NULL, 'f'},
                                            {"verbose", no_argument, NULL, 'v'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"python-interpreter", required_argument, NULL, 'P'},
                                            {0}};
    struct request request = {0};
    struct question *question = &matrix->question;
    for (int option; (option = next_option(count, arguments, ":hvm:", options, help)) != -1;) {
        request.wants_json |= option == 'j';
        request.is_verbose |= option == 'v';
        if (option == 'd')
            suppose_driver(matrix, supposed_driver(optarg));
        if (option == 'r')
            suppose_runtime(question, supposed_release("runtime", optarg));
        if (option == 'a')
            suppose_gpus(question, optarg);
        if (option == 'f')
            fail_on(question, optarg);
        if (option == 'm')
            list_add(&request.modules, trimmed(optarg));
        if (option == 'P') {
            reader_use_interpreter(optarg);
            python_learn_environment();
        }
    }
    return request;
}

int check_command(int count, char **arguments)
{
    static struct matrix matrix;
    struct request request = read_options(count, arguments, &matrix);
    if (!request.modules.count && optind == count)
        fail("check needs a file or a directory (see cudashim check --help)");
    FOR_EACH (const char, module, request.modules)
        roots_add_module(&matrix.roots, module);
    roots_add(&matrix.roots, (struct list){(void **)arguments + optind, (size_t)(count - optind)});
    /* With no --driver, the one row is for this machine's. */
    matrix.row_count += !matrix.row_count;
    matrix_analyse(&matrix);
    reader_require_success();

    const struct analysis *worst = matrix_worst(&matrix);
    FOR_EACH (const struct unreadable, unreadable, matrix.roots.unreadable)
        complain("%s %s", unreadable->path, unreadable->problem);
    bool has_read_any = worst->files.count || !matrix.roots.unreadable.count;
    if (request.wants_json) {
        json_open(NULL, '{');
        print_json_fields(worst);
        print_json_matrix(&matrix);
        json_close('}');
    } else if (has_read_any && matrix.row_count > 1) {
        print_matrix(&matrix, request.is_verbose);
    } else if (has_read_any) {
        print_report(worst, request.is_verbose);
    }
    if (matrix.roots.unreadable.count)
        return EXIT_TROUBLE;
    return analysis_passes(worst) ? EXIT_SUCCESS : EXIT_NOT_ALL_THERE;
}
