#include "cli/machine/program.h"

#include "base/machine.h"
#include "cli/machine/dependencies.h"
#include "cli/support/environment.h"
#include "cli/support/names.h"

#include <gnu/lib-names.h>
#include <limits.h>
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

/* Its own loader takes the libc that lies beside it, unless a run path leads to another. */
static struct elf_file *libc_of(const struct list *loaded, const char *interpreter)
{
    char real[PATH_MAX];
    FOR_EACH (const struct dependency, library, *loaded)
        if (strcmp(library->name, LIBC_SO) == 0 && library->found_by < FOUND_IN_CACHE)
            return library->file;
    return realpath(interpreter, real) ? elf_file_at(format("%s/" LIBC_SO, directory_of(real)))
                                       : NULL;
}

static const char *version_lacking(struct elf_file *libc, struct elf_file *shim)
{
    const struct object *has = libc ? elf_file_object(libc) : NULL;
    const struct object *needs = has && shim ? elf_file_object(shim) : NULL;
    struct version_walk walk = {0};
    for (const ElfW(Vernaux) *need; needs && (need = object_next_needed_version(needs, &walk));) {
        const char *name = string_table_at(object_strings(needs), need->vna_name);
        if (name && has_prefix(name, "GLIBC_") && !object_defines_version(has, name))
            return name;
    }
    return NULL;
}

const char *why_shim_cannot_load(const char *program, const struct list *loaded, const char *shim)
{
    const struct elf_file *file = program ? elf_file_at(program) : NULL;
    if (file && ((file->is_foreign && file->is_passed_over) ||
                 (!file->problem && file->machine != ARCH_MACHINE)))
        return "is for another architecture";
    if (!file || !file->interpreter)
        return NULL;
    struct elf_file *loader = elf_file_at(file->interpreter);
    if (loader && (!loader->soname || strcmp(loader->soname, LD_SO) != 0))
        return "is for another C library";
    const char *version = version_lacking(libc_of(loaded, file->interpreter), elf_file_at(shim));
    return version ? format("has a glibc without %s", version) : NULL;
}
