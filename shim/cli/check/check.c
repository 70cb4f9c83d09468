#include "cli/check/check.h"
#include "cli/check/report.h"
#include "cli/support/exit_status.h"
#include "cli/support/names.h"
#include "cli/support/options.h"
#include "cli/support/output.h"

#include <ctype.h>
#include <stdlib.h>

static const char help[] =
    "Usage: cudashim check [OPTION...] FILE|DIR|WHEEL... | -m MODULE...\n"
    "\n"
    "Says whether programs and libraries can run here, why not, and what to do. It reads them\n"
    "and their dependencies, and runs none of them.\n"
    "\n"
    "  --driver RELEASE         suppose this driver, such as 11.0, or none\n"
    "  --runtime RELEASE        suppose this runtime, or none; give one for each major\n"
    "  --arch GPU               suppose this GPU, such as sm_90, 9.0 or 90; may be repeated\n"
    "  --fail-on missing|stub   with stub, exit 0 where the shim serves every call (missing)\n"
    "  -m MODULE                a Python module; several are taken in the order of import\n"
    "  -v, --verbose            add every note, and tables of libraries, functions and kernels\n"
    "  --json                   print JSON, with every function\n"
    "\n"
    "-m and wheels need the command of cudashim's own wheel, or python -m cudashim.\n"
    "\n"
    "Exit 0: all that is needed is there without the shim. 1: something is not.\n"
    "2: bad usage, or a file cannot be read.\n";

static const char needs_python[] =
    "needs cudashim's own wheel, in that Python: python -m cudashim check ...";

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

static void suppose_runtime(struct question *question, int release)
{
    question->supposes_runtimes = true;
    if (table_of_major(release / 1000) == TABLE_NONE)
        fail("--runtime: this shim knows no CUDA %d", release / 1000);
    if (release)
        question->supposed[table_of_major(release / 1000)] = release;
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
    const char *list = *trimmed(value) ? value : "?";
    for (struct text word; text_next(&list, ",; \t\r\n", &word);) {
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

static bool accepts_shim(const char *value)
{
    bool accepts = strcasecmp(trimmed(value), "stub") == 0;
    if (!accepts && strcasecmp(trimmed(value), "missing") != 0)
        fail("--fail-on takes missing or stub, not '%s'", value);
    return accepts;
}

static void add_argument(struct list *given, const char *path, const char *module)
{
    list_add(given, NEW(struct argument, path, module));
}

/* NAME=PATH */
static void add_module(struct list *given, const char *value)
{
    int length = (int)strcspn(value, "=");
    add_argument(given, value + length + (value[length] != '\0'), format("%.*s", length, value));
}

struct request {
    struct list arguments;
    bool wants_json, is_verbose;
};

/* The options with capital letters are how the wheel's command tells what Python knows. */
static struct request read_options(int count, char **arguments, struct question *question)
{
    static const struct option options[] = {{"driver", required_argument, NULL, 'd'},
                                            {"runtime", required_argument, NULL, 'r'},
                                            {"arch", required_argument, NULL, 'a'},
                                            {"fail-on", required_argument, NULL, 'f'},
                                            {"verbose", no_argument, NULL, 'v'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"python-interpreter", required_argument, NULL, 'P'},
                                            {"python-site", required_argument, NULL, 'S'},
                                            {"python-module", required_argument, NULL, 'M'},
                                            {0}};
    struct request request = {0};
    for (int option; (option = next_option(count, arguments, ":hvm:", options, help)) != -1;) {
        request.wants_json |= option == 'j';
        request.is_verbose |= option == 'v';
        question->supposes_driver |= option == 'd';
        if (option == 'd')
            question->supposed[TABLE_DRIVER] = supposed_release("driver", optarg);
        if (option == 'r')
            suppose_runtime(question, supposed_release("runtime", optarg));
        if (option == 'a')
            suppose_gpus(question, optarg);
        if (option == 'f')
            question->accepts_shim = accepts_shim(optarg);
        if (option == 'm')
            fail("-m %s", needs_python);
        if (option == 'P')
            python_set_interpreter(optarg);
        if (option == 'S')
            python_add_site(optarg);
        if (option == 'M')
            add_module(&request.arguments, optarg);
    }
    for (int at = optind; at < count; at++)
        add_argument(&request.arguments, arguments[at], NULL);
    return request;
}

int check_command(int count, char **arguments)
{
    static struct analysis analysis;
    struct request request = read_options(count, arguments, &analysis.question);
    if (!request.arguments.count)
        fail("check needs a file or a directory (see cudashim check --help)");
    FOR_EACH (const struct argument, argument, request.arguments)
        roots_add(&analysis.roots, *argument);
    analyse(&analysis);

    FOR_EACH (const struct unreadable, unreadable, analysis.roots.unreadable) {
        const struct elf_file *file = elf_file_at(unreadable->path);
        bool is_wheel = file && file->is_foreign && has_suffix(unreadable->path, ".whl");
        complain("%s %s", unreadable->path, is_wheel ? needs_python : unreadable->problem);
    }
    if (request.wants_json)
        print_json_report(&analysis);
    else if (analysis.files.count || !analysis.roots.unreadable.count)
        print_report(&analysis, request.is_verbose);
    if (analysis.roots.unreadable.count)
        return EXIT_TROUBLE;
    return analysis_passes(&analysis) ? EXIT_SUCCESS : EXIT_NOT_ALL_THERE;
}
