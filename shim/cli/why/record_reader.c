#include "cli/why/record_reader.h"

#include "cli/support/names.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

static bool take(char **at, char wanted)
{
    *at += strspn(*at, " \t\r");
    return **at == wanted && ++*at;
}

static long code_unit(const char *digits)
{
    char copy[5] = "";
    if (strspn(digits, "0123456789abcdefABCDEF") < 4)
        return 0;
    return strtol(memcpy(copy, digits, 4), NULL, 16);
}

/* Takes what follows "\u". A lone surrogate stands for a byte that is not UTF-8. */
static bool decode_character(char **at, char **out)
{
    long code = code_unit(*at);
    if (!code)
        return false;
    *at += 4;
    if (code >> 10 == 0xd800 >> 10 && has_prefix(*at, "\\u") && code_unit(*at + 2)) {
        code = 0x10000 + (code % 1024 << 10) + code_unit(*at + 2) % 1024;
        *at += 6;
    }
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    bool is_byte = code < 0x80 || (code >= 0xdc80 && code <= 0xdcff);
    int more = is_byte ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *(*out)++ = (char)(leads[more] | code >> 6 * more);
    while (more--)
        *(*out)++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return true;
}

/* Decodes it in place, which is safe since no escape is shorter than what it stands for. */
static char *take_string(char **at)
{
    static const char escapes[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (!take(at, '"'))
        return NULL;
    char *start = *at, *out = start;
    for (char next; (next = *(*at)++) != '"';) {
        if (!next || (next == '\\' && !**at))
            return NULL;
        if (next != '\\')
            *out++ = next;
        else if (strchr(escapes, next = *(*at)++))
            *out++ = meanings[strchr(escapes, next) - escapes];
        else if (next != 'u' || !decode_character(at, &out))
            return NULL;
    }
    *out = '\0';
    return start;
}

static void set_text(struct record_line *line, const char *key, const char *value)
{
#define SET(owner, field) (owner).field = strcmp(key, #field) == 0 ? value : (owner).field;
#define X(field) SET(line->record, field)
    RECORD_TEXTS(X)
    SET(*line, host)
    SET(*line, job)
    SET(*line, program)
}

static void set_number(struct record_line *line, const char *key, long whole)
{
    /* No version or status is as large as this, and sums of them cannot overflow. */
    int value = whole > -100000 && whole < 100000 ? (int)whole : 0;
    RECORD_NUMBERS(X)
#undef X
#undef SET
    line->time = strcmp(key, "time") == 0 ? whole : line->time;
    line->user = strcmp(key, "user") == 0 ? whole : line->user;
    line->pid = strcmp(key, "pid") == 0 ? whole : line->pid;
}

/* Gives the line's version, or 0 if it is not an object of strings and numbers. */
static long parse(char *at, struct record_line *line, const char **event)
{
#define X(field) .record.field = "",
    *line = (struct record_line){RECORD_TEXTS(X).host = "", .job = "", .program = ""};
#undef X
    long version = 0;
    if (!take(&at, '{'))
        return 0;
    do {
        const char *key = take_string(&at), *text;
        if (!key || !take(&at, ':'))
            return 0;
        char *value = at;
        long number = strtol(value, &at, 10);
        if (at != value && strcmp(key, "version") == 0 && (version = number) > RECORD_VERSION)
            return version;
        if (at != value)
            set_number(line, key, number);
        else if (!(text = take_string(&at)))
            return 0;
        else if (strcmp(key, "event") == 0)
            *event = text;
        else
            set_text(line, key, text);
    } while (take(&at, ','));
    return take(&at, '}') && !at[strspn(at, " \t\r")] ? version : 0;
}

/* A line that is too long, or that holds a NUL as a crashed node leaves them, comes out as "?". */
static char *next_text(FILE *file)
{
    static char text[MAX_RECORD_LINE + 1];
    size_t length = 0;
    bool is_sound = true;
    int next;
    while ((next = getc_unlocked(file)) != EOF && next != '\n')
        if ((is_sound = is_sound && next && length < MAX_RECORD_LINE))
            text[length++] = (char)next;
    text[length] = '\0';
    if (!is_sound)
        memcpy(text, "?", sizeof "?");
    return next == EOF && !*text ? NULL : text;
}

bool record_next(FILE *file, struct record_line *line, struct record_counts *counts)
{
    for (char *text; (text = next_text(file));) {
        if (!text[strspn(text, " \t\r")])
            continue;
        const char *name = "";
        long version = parse(text, line, &name);
        for (enum event event = 0; version == RECORD_VERSION && event < EVENT_COUNT; event++)
            if (strcmp(name, event_name(event)) == 0) {
                line->record.event = event;
                counts->read++;
                return true;
            }
        ++*(version > RECORD_VERSION || (version > 0 && *name) ? &counts->unknown
                                                               : &counts->damaged);
    }
    return false;
}

/* The file may have become a link or a FIFO since the directory was read. */
static FILE *open_regular(const char *path)
{
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *file = descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)
                     ? fdopen(descriptor, "r")
                     : NULL;
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

static struct {
    struct record_counts *counts;
    void (*visit)(FILE *file, void *context);
    void *context;
} walk;

static int visit_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    if (type == FTW_DNR && !place->level)
        return -1;
    bool is_regular = type == FTW_F && S_ISREG(status->st_mode);
    FILE *file = is_regular ? open_regular(path) : NULL;
    walk.counts->unreadable_files += (is_regular && !file) || type == FTW_DNR || type == FTW_SL;
    if (file) {
        walk.visit(file, walk.context);
        fclose(file);
    }
    return 0;
}

bool record_each_file(const char *directory, struct record_counts *counts,
                      void (*visit)(FILE *file, void *context), void *context)
{
    enum { OPEN_DIRECTORIES = 16 };
    const char *real = *directory ? real_path(directory) : NULL;
    walk.counts = counts;
    walk.visit = visit;
    walk.context = context;
    errno = *directory ? errno : ENOENT;
    return real && nftw(real, visit_entry, OPEN_DIRECTORIES, FTW_PHYS) == 0;
}
