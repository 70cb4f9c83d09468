/* Unlike check, this opens the libraries, through the shim's own search. */
#include "cli/info/info.h"
#include "base/text.h"
#include "cli/info/info_drivers.h"
#include "cli/machine/compilers.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/drivers.h"
#include "cli/machine/installed.h"
#include "cli/support/options.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "dispatch/call.h"
#include "dispatch/route.h"
#include "dispatch/stub.h"
#include "find/library.h"

#include <stdlib.h>

static const char help[] =
    "Usage: cudashim info [--json] [NAME]\n"
    "\n"
    "Shows the driver and the runtimes that the shim finds here, how many functions take each\n"
    "route, the compilers, every other driver and whether it starts, and the devices. With NAME,\n"
    "such as cudaMallocAsync, explains that function.\n"
    "\n"
    "  --json   print JSON\n";

enum { ROUTES = CUDASHIM_ROUTE_STUB + 1 };

struct candidate {
    const char *path, *source, *problem;
};

static struct survey {
    const char *source;
    struct list passed_over;
    int routes[ROUTES];
} surveys[LIBRARY_COUNT];

struct listed_device {
    char name[256];
    int capability[2];
};

static void observe(enum table table, const char *path, enum source source, const char *problem)
{
    if (!problem) {
        surveys[table].source = source_label(table, source);
        return;
    }
    list_add(&surveys[table].passed_over, NEW(struct candidate, format("%s", path),
                                              source_label(table, source), format("%s", problem)));
}

static void survey_libraries(void)
{
    library_observer = observe;
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        for (enum function function = 0; function < FUNCTION_COUNT; function++)
            if (function_since(table, function))
                surveys[table].routes[route_of(table, function)]++;
}

/* Returns why there is none, or NULL. */
static const char *list_devices(struct list *devices)
{
    enum { CAPABILITY_MAJOR = 75 };
    if (!library_path(TABLE_DRIVER))
        return "there is no driver (NVIDIA's runtime calls that error 35, \"insufficient driver\")";
    int trial = try_driver(absolute_path(library_path(TABLE_DRIVER)), TRIAL_INIT).status;
    if (trial == TRIAL_CRASHED || trial == TRIAL_TIMED_OUT)
        return format("the driver %s", trial_problem(trial));
    int count = 0, status = DRIVER(cuInit, 0);
    if (!status)
        status = DRIVER(cuDeviceGetCount, &count);
    for (int ordinal = 0; ordinal < count && !status; ordinal++) {
        struct listed_device *device = allocate(sizeof *device);
        status = DRIVER(cuDeviceGetName, device->name, sizeof device->name - 1, ordinal);
        for (int part = 0; part < 2 && !status; part++)
            status = DRIVER(cuDeviceGetAttribute, &device->capability[part],
                            CAPABILITY_MAJOR + part, ordinal);
        list_add(devices, device);
    }
    const char *description = NULL;
    if (status)
        DRIVER(cuGetErrorString, status, &description);
    return status  ? format("the driver gives error %d: %s", status,
                           description ? description : "unknown")
           : count ? NULL
                   : "the driver reports none";
}

static void print_library(enum table table)
{
    const struct survey *survey = &surveys[table];
    const int *routes = survey->routes;
    if (library_path(table)) {
        say("%-11s %-5s %s (%s)", table_label(table), release_text(library_version(table)),
            library_path(table), survey->source);
        say("%18s%d forwarded, %d bridged, %d emulated, %d stubs", "",
            routes[CUDASHIM_ROUTE_FORWARDED], routes[CUDASHIM_ROUTE_BRIDGED],
            routes[CUDASHIM_ROUTE_EMULATED], routes[CUDASHIM_ROUTE_STUB]);
        int driver = library_version(TABLE_DRIVER);
        if (driver && table_major(table) > driver / 1000)
            say("%18sit cannot work on a CUDA %s driver: its calls return error 35", "",
                release_text(driver));
    } else {
        say("%-11s %-5s %s", table_label(table), "none", library_problem(table));
    }
    FOR_EACH (const struct candidate, candidate, survey->passed_over) {
        say("%18spassed over: %s (%s) %s", "", candidate->path, candidate->source,
            candidate->problem);
    }
}

static void print_json_library(enum table table)
{
    const struct survey *survey = &surveys[table];
    json_open_library(table);
    json_string("path", library_path(table));
    json_string("version", release_text(library_version(table)));
    json_string("source", survey->source);
    json_string("problem", library_problem(table));
    json_open("passed_over", '[');
    FOR_EACH (const struct candidate, candidate, survey->passed_over) {
        json_open(NULL, '{');
        json_string("path", candidate->path);
        json_string("source", candidate->source);
        json_string("problem", candidate->problem);
        json_close('}');
    }
    json_close(']');
    json_open("routes", '{');
    for (int route = CUDASHIM_ROUTE_FORWARDED; route < ROUTES; route++)
        json_number(route_name(route), survey->routes[route]);
    json_close('}');
    json_close('}');
}

static void print_compilers(bool wants_json)
{
    for (enum compiler compiler = 0; compiler < COMPILER_COUNT; compiler++) {
        struct list files = installed_compilers(compiler);
        if (!files.count && !wants_json)
            say("%-11s none", compiler_name(compiler));
        FOR_EACH (struct elf_file, file, files) {
            const char *release = release_text(compiler_release(compiler, file));
            if (!wants_json) {
                say("%-11s %-5s %s", compiler_name(compiler), release, file->path);
                continue;
            }
            json_open(NULL, '{');
            json_string("name", compiler_name(compiler));
            json_string("version", release);
            json_string("path", file->path);
            json_close('}');
        }
    }
}

static void describe_machine(bool wants_json)
{
    struct list devices = {0}, parts = paths_in_stores("*-*");
    machine_drivers(); /* before one is loaded, or that would be its source */
    survey_libraries();
    const char *problem = list_devices(&devices);
    if (!wants_json) {
        for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
            print_library(table);
        print_compilers(false);
        if (!parts.count)
            say("%-11s none  `cudashim install` fetches what this machine can use", "installed");
        FOR_EACH (const char, part, parts)
            say("%-17s %s", part == parts.items[0] ? "installed" : "", part);
        print_drivers();
        for (size_t at = 0; at < devices.count; at++) {
            const struct listed_device *device = devices.items[at];
            say("device %-10zu %s, compute capability %d.%d", at, device->name,
                device->capability[0], device->capability[1]);
        }
        if (problem)
            say("%-11s %-5s %s", "devices", devices.count ? "" : "none", problem);
        return;
    }
    json_open(NULL, '{');
    json_open("libraries", '[');
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        print_json_library(table);
    json_close(']');
    json_open("compilers", '[');
    print_compilers(true);
    json_close(']');
    json_strings("installed", parts);
    print_json_drivers();
    json_open("devices", '[');
    for (size_t at = 0; at < devices.count; at++) {
        const struct listed_device *device = devices.items[at];
        json_open(NULL, '{');
        json_string("name", device->name);
        json_string("compute_capability",
                    format("%d.%d", device->capability[0], device->capability[1]));
        json_close('}');
    }
    json_close(']');
    json_string("device_problem", problem);
    json_close('}');
}

static const char *reason_for(enum table table, enum function function)
{
    enum function twin = function_facts[function].needs;
    switch (route_of(table, function)) {
    case CUDASHIM_ROUTE_FORWARDED:
        return format("it is in %s", library_path(table));
    case CUDASHIM_ROUTE_BRIDGED:
        return twin == function ? "the shim supplies it"
                                : format("through the driver's %s", function_name(twin));
    case CUDASHIM_ROUTE_EMULATED:
        return "built from older driver calls";
    default:
        return stub_reason(table, function, allocate(MAX_STUB_REASON));
    }
}

/* Takes a name as it stands in the loader's message: in any case, and with a version after it. */
static enum function find_function(const char *given)
{
    struct text name = text_trim((struct text){given, strcspn(given, "@,")});
    for (enum function function = 0; function < FUNCTION_COUNT; function++)
        if (strlen(function_name(function)) == name.length &&
            strncasecmp(function_name(function), name.start, name.length) == 0)
            return function;
    fail("'%s' is not a function of libcuda or libcudart that this shim knows", given);
}

static void describe_function(enum function function, bool wants_json)
{
    if (wants_json) {
        json_open(NULL, '{');
        json_string("name", function_name(function));
        json_open("libraries", '[');
    } else {
        say("%s", function_name(function));
    }
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        const char *since = release_text(function_since(table, function));
        if (since && !wants_json) {
            say("  %-11s since %-5s %s: %s", table_label(table), since,
                route_name(route_of(table, function)), reason_for(table, function));
        } else if (since) {
            json_open_library(table);
            json_string("since", since);
            json_string("route", route_name(route_of(table, function)));
            json_string("reason", reason_for(table, function));
            json_close('}');
        }
    }
    if (wants_json) {
        json_close(']');
        json_close('}');
    }
}

int info_command(int count, char **arguments)
{
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'}, {"help", no_argument, NULL, 'h'}, {0}};
    bool wants_json = false;
    while (next_option(count, arguments, ":h", options, help) != -1)
        wants_json = true;
    if (count - optind > 1)
        fail("info takes one name at most");
    if (optind < count)
        describe_function(find_function(arguments[optind]), wants_json);
    else
        describe_machine(wants_json);
    return EXIT_SUCCESS;
}
