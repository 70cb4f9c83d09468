#include "dispatch/events.h"

#include "base/cuda_calls.h"
#include "dispatch/runtime_in_memory.h"
#include "find/choice.h"
#include "find/definitions.h"
#include "find/library.h"

#include <errno.h>
#include <string.h>

/* To write a record must not open a library that the program has not asked for. */
static int release_if_open(enum table table)
{
    return library_is_pinned(table) ? library_version(table) : 0;
}

static void write_with_releases(struct event_record record)
{
    if (!record_is_on())
        return;
    record.driver = record.driver ? record.driver : release_if_open(TABLE_DRIVER);
    for (enum table table = TABLE_FIRST_RUNTIME; !record.runtime && table < LIBRARY_COUNT; table++)
        record.runtime = release_if_open(table);
    record_write(&record);
}

void record_call(enum event event, enum table table, enum function function)
{
    if (!record_is_on())
        return;
    int runtime = table == TABLE_DRIVER ? 0 : release_if_open(table);
    write_with_releases(
        (struct event_record){event, .name = function_name(function),
                              .runtime = runtime ? runtime : table_major(table) * 1000});
}

void record_libraries(enum table table)
{
    enum table absent = !library_path(table) ? table : TABLE_DRIVER;
    if (!library_path(absent))
        record_write(&(struct event_record){EVENT_MISSING, .name = table_soname(absent)});
    else if (library_version(TABLE_DRIVER) < table_major(table) * 1000)
        record_write(&(struct event_record){EVENT_DRIVER_TOO_OLD, .file = library_path(table),
                                            .driver = library_version(TABLE_DRIVER),
                                            .runtime = table_major(table) * 1000});
}

static int release_of(const struct link_map *driver)
{
    cuDriverGetVersion_type *get_version =
        (cuDriverGetVersion_type *)loaded_definition(driver, F_cuDriverGetVersion);
    int release = 0;
    if (get_version)
        get_version(&release);
    return release;
}

int record_driver_start(const struct link_map *driver, int status)
{
    /* The command starts each driver of the machine in turn, to learn which of them work. */
    if (!record_is_on() || !driver || strcmp(program_invocation_short_name, "cudashim") == 0)
        return status;
    record_write(&(struct event_record){status ? EVENT_DRIVER_FAILED : EVENT_DRIVER_STARTED,
                                        .file = reported_path(driver), .status = status,
                                        .driver = release_of(driver)});
    return status;
}

/* A runtime that gives error 35 never calls cuInit, and one that is linked statically calls none of
 * the shim's exports. But first it looks up all the functions of its own major. */
void record_lookup(const struct link_map *driver, const char *name)
{
    enum function function = function_find(name);
    int since = driver && function_is_driver(function) ? function_since(TABLE_DRIVER, function) : 0;
    int release = since && since % 1000 == 0 ? release_of(driver) : 0;
    if (!release || release >= since)
        return;
    struct runtime_in_memory runtime = runtime_around(name);
    if (runtime.major * 1000 > release)
        record_write(&(struct event_record){EVENT_DRIVER_TOO_OLD, .file = runtime.file,
                                            .driver = release, .runtime = runtime.major * 1000});
}

const char *remedy_name(enum repaired_by remedy)
{
    static const char names[][16] = {[BY_PTXAS] = "ptxas",
                                     [BY_NVJITLINK] = "nvjitlink",
                                     [BY_LOWERING] = "lowering",
                                     [BY_DECOMPRESSION] = "decompression",
                                     [BY_RETARGETING] = "retargeting"};
    return names[remedy];
}

void record_repair(enum repaired_by remedy, int ptx_version, int gpu, const char *file)
{
    write_with_releases((struct event_record){EVENT_REPAIRED, .file = file,
                                              .remedy = remedy_name(remedy), .ptx = ptx_version,
                                              .gpu = gpu});
}

const char *obstacle_name(enum obstacle obstacle)
{
    static const char names[OBSTACLE_COUNT][20] = {[OBSTACLE_NO_CODE] = "no-code",
                                                   [OBSTACLE_REFUSED] = "refused",
                                                   [OBSTACLE_NEWER_INSTRUCTIONS] =
                                                       "newer-instructions",
                                                   [OBSTACLE_NEEDS_LINKER] = "needs-linker",
                                                   [OBSTACLE_NO_COMPILER] = "no-compiler",
                                                   [OBSTACLE_NO_DECOMPRESSOR] = "no-decompressor",
                                                   [OBSTACLE_NO_MEMORY] = "no-memory",
                                                   [OBSTACLE_DAMAGED] = "damaged",
                                                   [OBSTACLE_TOO_LARGE] = "too-large"};
    return names[obstacle];
}

void record_refusal(enum obstacle obstacle, bool compiler_cures, int ptx_version, int gpu,
                    const char *file)
{
    write_with_releases(
        (struct event_record){EVENT_REFUSED, .file = file, .obstacle = obstacle_name(obstacle),
                              .ptx = ptx_version, .gpu = gpu, .compiler_cures = compiler_cures});
}

void record_missing_code(int gpu, const char *targets, bool file_serves_gpu, const char *file)
{
    write_with_releases((struct event_record){
        file_serves_gpu ? EVENT_SKIPPED_IMAGE : EVENT_REFUSED, .file = file,
        .obstacle = obstacle_name(OBSTACLE_NO_CODE), .targets = targets, .gpu = gpu});
}
