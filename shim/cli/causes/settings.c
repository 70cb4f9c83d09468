#include "cli/causes/settings.h"

#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"

#include <stdlib.h>

/* A directory is better, for it also has the libraries that go with the copy. But it does not come
 * before an RPATH or a loaded library, and a runtime needs none beside it. */
void settings_prefer(struct settings *settings, const struct cause *cause, const char *path)
{
    const struct dependency *winner = cause->library;
    bool has_winner = winner && winner->file && winner->found_by != FOUND_NOWHERE;
    bool needs_preload =
        has_winner && (winner->found_by < FOUND_BY_LIBRARY_PATH ||
                       strcmp(file_name_of(path), winner->name) != 0 ||
                       (cause->table != TABLE_DRIVER && cause->table != TABLE_NONE));
    path = absolute_path(path);
    /* LD_PRELOAD takes a blank for a separator. */
    bool has_blank = strchr(path, ' ');
    if (needs_preload)
        list_add_text_once(&settings->preloads, has_blank ? file_name_of(path) : path);
    if (!needs_preload || has_blank)
        list_add_text_once(&settings->directories, directory_of(path));
}

static const char *assignment(const char *variable, const struct list *paths)
{
    const char *value = NULL, *old = getenv(variable);
    FOR_EACH (const char, path, *paths)
        value = value ? format("%s:%s", value, quoted(path)) : quoted(path);
    if (!value)
        return "";
    /* An empty entry would stand for the working directory. */
    return format("%s=%s%s ", variable, value, old && *old ? format(":\"$%s\"", variable) : "");
}

const char *with_settings(const struct settings *settings, const char *command)
{
    const char *text = format("%s%s", assignment("LD_PRELOAD", &settings->preloads),
                              assignment("LD_LIBRARY_PATH", &settings->directories));
    if (command || !*text)
        return format("%s%s", text, command ? command : "");
    return format("export %.*s", (int)strlen(text) - 1, text);
}
