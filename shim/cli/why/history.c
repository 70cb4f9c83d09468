#include "cli/why/history.h"

#include "cli/machine/drivers.h"
#include "cli/machine/installed.h"
#include "cli/machine/program.h"
#include "cli/support/names.h"
#include "image/identify.h"

struct histories {
    struct list all;
    struct map known;
    struct record_counts counts;
};

/* All that a file says, but for times and process numbers. To be freed. */
static char *content_of(FILE *file, struct record_counts *counts)
{
    char *content = NULL;
    FILE *out = open_memstream(&content, &(size_t){0});
    for (struct record_line line; out && record_next(file, &line, counts);) {
        fprintf(out, "%d %s", line.record.event, line.program);
#define X(field) fprintf(out, " %s", line.record.field);
        RECORD_TEXTS(X)
#undef X
#define X(field) fprintf(out, " %d", line.record.field);
        RECORD_NUMBERS(X)
#undef X
    }
    if (out)
        fclose(out);
    return content;
}

static void read_file(FILE *file, void *context)
{
    struct histories *histories = context;
    char *content = content_of(file, &histories->counts);
    bool is_new = !content || (!map_get(&histories->known, content) &&
                               map_add(&histories->known, format("%s", content)));
    free(content);
    rewind(file);
    struct history *history = NULL;
    for (struct record_line line; is_new && record_next(file, &line, &histories->counts);) {
        const char *program = line.record.event == EVENT_EXEC ? line.record.name : line.program;
        /* After exec the same file goes on. */
        if (!history || strcmp(history->program, program) != 0)
            list_add(&histories->all,
                     history = NEW(struct history, format("%s", program), NULL, {0}));
        if (!history->search_path && line.record.event >= EVENT_LOADED &&
            line.record.event != EVENT_EXIT)
            history->search_path = format("%s", line.record.search_path);
        line.record.search_path = "";
#define X(field) line.record.field = *line.record.field ? format("%s", line.record.field) : "";
        RECORD_TEXTS(X)
#undef X
        list_add(&history->records,
                 memcpy(allocate(sizeof line.record), &line.record, sizeof line.record));
    }
}

struct list read_histories(const char *directory)
{
    struct histories histories = {0};
    record_each_file(directory, &histories.counts, read_file, &histories);
    return histories.all;
}

bool has_event(const struct history *history, enum event event)
{
    FOR_EACH (const struct event_record, record, history->records)
        if (record->event == event)
            return true;
    return false;
}

/* The loader has no name for the program. */
static const char *name_of(const struct history *history, const struct event_record *record)
{
    return *record->name ? record->name : program_of(history->program);
}

struct elf_file *loaded_file(const struct history *history, const struct event_record *record)
{
    /* This is asked many times for each library, and a stat is slow on a network's file system. */
    static struct map *files;
    if (record->event != EVENT_LOADED)
        return NULL;
    void **known = map_place(CACHED(files), *record->name ? record->name : history->program);
    struct elf_file *file = *known = *known ? *known : elf_file_at(name_of(history, record));
    return file && !file->problem ? file : NULL;
}

struct elf_file *real_loaded_file(const struct history *history, const struct event_record *record)
{
    struct elf_file *file = loaded_file(history, record);
    return is_of_cudashim(file) ? NULL : file;
}

const char *loaded_path(const struct history *history, const struct event_record *record)
{
    const char *path = name_of(history, record);
    const struct driver *behind = path_is_private_link(path) ? driver_at(path, "") : NULL;
    if (behind)
        return behind->path;
    /* A run path gives the loader paths such as torch/lib/../../nvidia/cublas/lib. */
    const char *directory = strstr(path, "/../") ? real_path(directory_of(path)) : NULL;
    return directory ? format("%s/%s", directory, file_name_of(path)) : path;
}

struct elf_file *loaded_library_of(const struct history *history, enum table table)
{
    FOR_EACH (const struct event_record, record, history->records) {
        struct elf_file *file = real_loaded_file(history, record);
        if (file && file->table == table && is_real_library(file, table))
            return file;
    }
    return NULL;
}
