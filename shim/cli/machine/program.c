#include "cli/machine/program.h"

#include "base/machine.h"
#include "cli/machine/dependencies.h"
#include "cli/support/environment.h"
#include "cli/support/names.h"

#include <gnu/lib-names.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_executable(const char *path)
{
    struct stat status;
    return access(path, X_OK) == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *locate_command(const char *command)
{
    if (strchr(command, '/'))
        return command;
    struct list directories = path_entries("PATH");
    if (!getenv("PATH")) {
        list_add(&directories, "/bin");
        list_add(&directories, "/usr/bin");
    }
    FOR_EACH (const char, directory, directories) {
        const char *path = format("%s/%s", *directory ? directory : ".", command);
        if (is_executable(path))
            return path;
    }
    return command;
}

const char *program_of(const char *command)
{
    const char *path = locate_command(command);
    char line[256] = "";
    FILE *file = is_executable(path) ? fopen(path, "re") : NULL;
    bool is_script = file && fgets(line, sizeof line, file) && has_prefix(line, "#!");
    if (file)
        fclose(file);
    const char *words = is_script ? line + 2 : NULL;
    bool follows_env = false;
    for (struct text text; text_next(&words, " \t\r\n", &text);) {
        const char *word = string_of(text);
        if (follows_env && (*word == '-' || strchr(word, '=')))
            continue;
        if (follows_env || strcmp(file_name_of(word), "env") != 0)
            return locate_command(word);
        follows_env = true;
    }
    return path;
}

struct list program_libraries(const char *program)
{
    struct elf_file *file = program ? elf_file_at(program) : NULL;
    return file && !file->problem ? dependencies_of(program, file)
                                  : dependencies_of("/", plain_file_at("/"));
}

const char *why_shim_cannot_load(const char *program)
{
    const struct elf_file *file = program ? elf_file_at(program) : NULL;
    if (file && ((file->is_foreign && file->is_passed_over) ||
                 (!file->problem && file->machine != ARCH_MACHINE)))
        return "is for another architecture";
    if (!file || !file->interpreter)
        return NULL;
    struct elf_file *loader = elf_file_at(file->interpreter);
    return loader && (!loader->soname || strcmp(loader->soname, LD_SO) != 0)
               ? "is for another C library"
               : NULL;
}
