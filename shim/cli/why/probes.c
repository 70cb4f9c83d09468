#include "cli/why/probes.h"

#include "cli/machine/drivers.h"
#include "cli/model/nvidia_libraries.h"
#include "cli/support/names.h"
#include "image/family.h"

static const struct event_record *record_at(const struct replay *replay, size_t position)
{
    return replay->history->records.items[position];
}

/* The name of one of NVIDIA's libraries that the process got at that point, or NULL. */
static const char *library_got_at(const struct replay *replay, size_t position)
{
    const struct event_record *record = record_at(replay, position);
    const struct dependency *known = process_library(&replay->model.process, record->name);
    bool is_got = real_loaded_file(replay->history, record) ||
                  (record->event == EVENT_DLOPEN && known && list_has(&replay->loaded, known));
    return is_got && is_nvidia_name(record->name) ? record->name : NULL;
}

/* One package may load libcublas.so.13, and another then fail for want of libcublas.so.12. So an
 * earlier library counts only for a name with no version, and for a runtime, whose every major
 * cuDNN's front end tries. A program that tries several versions in vain lacks only one of them. */
bool found_substitute(const struct replay *replay, const struct failed_load *load)
{
    if (!is_absent_itself(load))
        return false;
    const char *part = part_name(load->name);
    bool takes_earlier = !soname_major(load->name) || names_a_runtime(load->name);
    for (size_t at = takes_earlier ? 0 : load->position; at < replay->history->records.count; at++)
        if (library_got_at(replay, at) && strcmp(part_name(library_got_at(replay, at)), part) == 0)
            return true;
    const struct failed_load *best = NULL;
    FOR_EACH (const struct failed_load, other, replay->failed_loads)
        if (is_absent_itself(other) && strcmp(part_name(other->name), part) == 0 &&
            (!best || (!soname_major(best->name) && soname_major(other->name))))
            best = other;
    return best != load;
}

static bool is_answer_of_cuda(enum event event)
{
    return event == EVENT_DRIVER_STARTED || event == EVENT_DRIVER_FAILED ||
           event == EVENT_DRIVER_TOO_OLD || event == EVENT_MISSING;
}

/* These only observe the GPU. But where there is no driver, the want of NVML is how a program
 * learns that it has no GPU. */
static bool is_for_observing(const char *stem)
{
    return strcmp(stem, "cupti") == 0 || strcmp(stem, "nvToolsExt") == 0 ||
           (strcmp(stem, "nvidia-ml") == 0 && machine_drivers()->count);
}

/* Such a library or one that is released apart from CUDA, asked for by itself or by a module that
 * is named after it, as a module `cutensor` is. */
static bool looks_optional(const struct failed_load *load)
{
    FOR_EACH (const struct dependency, library, load->unavailable) {
        const struct nvidia_library *known = nvidia_library_named(library->name);
        const char *stem = known ? known->stem : part_name(library->name) + strlen("lib");
        if ((known && known->ships != ADD_ON && !is_for_observing(stem)) ||
            !is_nvidia_name(library->name) || !strcasestr(file_name_of(load->name), stem))
            return false;
    }
    return load->unavailable.count;
}

/* A module that needs cuBLAS loses the GPU without it, even if another package has the GPU. */
static bool is_module_without_toolkit(const struct failed_load *load)
{
    FOR_EACH (const struct dependency, library, load->unavailable) {
        const struct nvidia_library *known = nvidia_library_named(library->name);
        if (known && known->ships == WITH_TOOLKIT && !is_for_observing(known->stem))
            return !is_absent_itself(load);
    }
    return false;
}

bool was_survived(const struct replay *replay, const struct failed_load *load, bool has_failed)
{
    /* The driver opens its compiler only when it has PTX to compile, and then gives error 221. */
    if (record_at(replay, load->position)->event == EVENT_EXEC ||
        has_prefix(file_name_of(load->name), "libnvidia-ptxjitcompiler."))
        return false;
    bool has_gpu = has_event(replay->history, EVENT_DRIVER_STARTED);
    if (!has_failed && (looks_optional(load) || (has_gpu && !is_module_without_toolkit(load))))
        return true;
    /* PyTorch loads some of a module's libraries by hand before it gives up on the module, so to
     * have loaded more shows nothing there. */
    bool is_probe = is_absent_itself(load) || looks_optional(load);
    for (size_t at = load->position + 1; at < replay->history->records.count; at++)
        if (is_answer_of_cuda(record_at(replay, at)->event) ||
            (is_probe && library_got_at(replay, at)))
            return true;
    return false;
}
