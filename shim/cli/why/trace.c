#include "cli/why/trace.h"

#include "base/log.h"
#include "base/mapped_file.h"
#include "cli/check/nvidia_libraries.h"
#include "cli/support/names.h"

#include <stdio.h>

enum { MAX_TRACES = 64, MAX_LOADS = 4096 };

bool is_of_nvidia(const char *name)
{
    return nvidia_library_named(name);
}

struct trace_reader {
    struct traces *traces;
    struct trace *trace;
    struct load *current;
    struct map by_name;
    const char *tried;
    enum found_by stage;
    bool is_running;
};

/* Cuts the line at the mark, and gives what follows that; or NULL. */
static char *split(char *line, const char *mark)
{
    char *at = strstr(line, mark);
    if (at)
        *at = '\0';
    return at ? at + strlen(mark) : NULL;
}

/* The loader puts the number of a namespace after each name: "libm.so.6 [0]". */
static const char *without_namespace(char *name)
{
    char *bracket = strrchr(name, '[');
    return format("%.*s",
                  (int)(bracket && bracket > name ? bracket - 1 - name : (long)strlen(name)), name);
}

static void add_load(struct trace_reader *reader, const char *name, const char *asker,
                     bool is_needed)
{
    if (!reader->trace->loads.count) {
        list_add(&reader->trace->loads,
                 NEW(struct load, .name = asker, .asker = asker, .path = asker));
        *map_place(&reader->by_name, asker) = reader->trace->loads.items[0];
    }
    reader->current = NEW(struct load, .name = name, .asker = asker, .is_needed = is_needed);
    reader->tried = name;
    reader->stage = FOUND_BY_PATH;
    if (reader->trace->loads.count < MAX_LOADS)
        list_add(&reader->trace->loads, reader->current);
}

/* Workers of one job do the same, and are told once. */
static void finish(struct trace_reader *reader)
{
    const char *story = "";
    FOR_EACH (const struct load, load, reader->trace->loads)
        if (is_of_nvidia(load->name) || strstr(load->name, "/cudashim/") || load->was_undone ||
            (!load->path && load->is_needed))
            story = format("%s%s %s %s\n", story, load->name, load->asker,
                           load->path ? load->path : "");
    FOR_EACH (const char, event, reader->trace->events)
        story = format("%s%s\n", story, event);
    if (*story && map_add(&reader->traces->known, story))
        list_add(&reader->traces->all, reader->trace);
    *reader = (struct trace_reader){.traces = reader->traces, .trace = NEW(struct trace, {0}, {0})};
}

static void read_file_line(struct trace_reader *reader, char *name)
{
    char *what = split(name, ";  ");
    if (!what)
        return;
    bool is_needed = has_prefix(what, "needed by ");
    if (is_needed || has_prefix(what, "dynamically loaded by ")) {
        const char *asker = without_namespace(strstr(what, " by ") + strlen(" by "));
        /* After exec the same file goes on. Only a program that is starting needs libraries. */
        const struct load *known = map_get(&reader->by_name, asker);
        if (is_needed && reader->is_running && (!known || known == reader->trace->loads.items[0]))
            finish(reader);
        add_load(reader, without_namespace(name), asker, is_needed);
    } else if (has_prefix(what, "generating link map") && reader->current) {
        reader->current->path = format("%s", reader->tried);
        reader->current->found_by = reader->stage;
        *map_place(&reader->by_name, reader->current->path) = reader->current;
    } else if (has_prefix(what, "destroying link map")) {
        struct load *load = map_get(&reader->by_name, without_namespace(name));
        if (load)
            load->was_undone = !load->has_started;
    }
}

static enum found_by stage_of(const char *line)
{
    return strstr(line, "\t(RPATH")             ? FOUND_BY_RPATH
           : strstr(line, "\t(RUNPATH")         ? FOUND_BY_RUNPATH
           : strstr(line, "\t(LD_LIBRARY_PATH") ? FOUND_BY_LIBRARY_PATH
           : has_prefix(line, " search cache=") ? FOUND_IN_CACHE
                                                : FOUND_IN_SYSTEM;
}

static void read_line(struct trace_reader *reader, char *line)
{
    static char tried[PATH_MAX];
    struct load *load;
    char *rest;
    if (has_prefix(line, "file=")) {
        read_file_line(reader, line + strlen("file="));
    } else if (has_prefix(line, " search ")) {
        reader->stage = stage_of(line);
    } else if (has_prefix(line, "  trying file=")) {
        snprintf(tried, sizeof tried, "%s", line + strlen("  trying file="));
        reader->tried = tried;
    } else if (has_prefix(line, "relocation processing: ")) {
        bool is_lazy = split(line, " (lazy)");
        if ((load = map_get(&reader->by_name, line + strlen("relocation processing: "))))
            load->is_lazy = is_lazy;
    } else if (has_prefix(line, "transferring control")) {
        reader->is_running = true;
    } else if (has_prefix(line, "calling init: ")) {
        if ((load = map_get(&reader->by_name, line + strlen("calling init: "))))
            load->has_started = true;
    } else if ((rest = split(line, ": error: symbol lookup error: undefined symbol: "))) {
        if ((load = map_get(&reader->by_name, line)) && !split(rest, " (continued)"))
            load->lacks = format("%.*s", (int)strcspn(rest, ", "), rest);
    }
}

/* Most children are tools such as sed, and cost no memory. */
static bool mentions_cuda(struct mapped_file file)
{
    const char *at = (const char *)file.bytes, *end = at + file.size;
    if (memmem(at, file.size, EVENT_PREFIX, strlen(EVENT_PREFIX)))
        return true;
    for (; (at = memmem(at, end - at, "\tfile=", strlen("\tfile="))); at++) {
        char name[PATH_MAX];
        const char *start = at + strlen("\tfile="), *last = memchr(start, '[', end - start);
        snprintf(name, sizeof name, "%.*s", last ? (int)(last - start) : 0, start);
        if (is_of_nvidia(name) || strstr(name, "/cudashim/"))
            return true;
    }
    return false;
}

void traces_read(struct traces *traces, const char *path)
{
    struct mapped_file mapped;
    bool is_of_interest = !file_map(&mapped, path) && mapped.size && mentions_cuda(mapped);
    file_unmap(mapped);
    traces->left_out += is_of_interest && traces->all.count >= MAX_TRACES;
    FILE *file = is_of_interest && traces->all.count < MAX_TRACES ? fopen(path, "re") : NULL;
    if (!file)
        return;
    struct trace_reader reader = {.traces = traces, .trace = NEW(struct trace, {0}, {0})};
    char *line = NULL, *text;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        if (has_prefix(line, EVENT_PREFIX))
            list_add_text_once(&reader.trace->events, format("%s", line + strlen(EVENT_PREFIX)));
        else if ((text = split(line, ":\t")))
            read_line(&reader, text);
    }
    finish(&reader);
    free(line);
    fclose(file);
}
