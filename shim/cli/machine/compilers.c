#include "cli/machine/compilers.h"

#include "cli/machine/file_strings.h"
#include "cli/support/paths.h"
#include "find/search.h"
#include "image/identify.h"

const char *compiler_name(enum compiler compiler)
{
    static const char *const names[COMPILER_COUNT] = {"NVRTC", "NVVM", "nvJitLink"};
    return names[compiler];
}

const char *compiler_soname(enum compiler compiler, int major)
{
    if (compiler == COMPILER_NVRTC)
        return major == 11 ? "libnvrtc.so.11.2" : format("libnvrtc.so.%d", major);
    if (compiler == COMPILER_NVVM)
        return "libnvvm.so.4";
    return major > 11 ? format("libnvJitLink.so.%d", major) : NULL;
}

/* NVRTC and NVVM hold the comment with which they start their PTX. NVRTC also holds it with no
 * number, so the search includes the first digit of the major. */
int compiler_release(enum compiler compiler, struct elf_file *file)
{
    static const char comment[] = "compilation tools, release 1";
    static const char *const functions[] = {"nvrtcGetPTX", "nvvmCompileProgram"};
    if (!file || file->problem)
        return 0;
    if (compiler == COMPILER_JITLINK)
        return elf_file_object(file) ? object_jitlink_release(elf_file_object(file)) : 0;
    off_t at = elf_file_exports(file, functions[compiler])
                   ? find_text(file, constants_of(file), comment)
                   : -1;
    if (at < 0)
        return 0;
    char *end;
    long major = strtol(text_at(file, at + (off_t)strlen(comment) - 1), &end, 10);
    return *end == '.' && major < 100 ? (int)(major * 1000 + strtol(end + 1, NULL, 10) % 100 * 10)
                                      : 0;
}

static bool add_file(const char *path, enum source source, void *files)
{
    (void)source;
    if (elf_file_at(path))
        list_add_once(files, elf_file_at(path));
    return false;
}

struct list installed_compilers(enum compiler compiler)
{
    struct list files = {0}, found = {0};
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (compiler_soname(compiler, table_major(table)))
            search_soname(compiler_soname(compiler, table_major(table)), add_file, &files);
    struct list in_toolkits = paths_in_toolkits("nvvm/lib64/libnvvm.so.4");
    FOR_EACH (const char, path, in_toolkits)
        add_file(path, SOURCE_HOME, &files);
    FOR_EACH (struct elf_file, file, files)
        if (compiler_release(compiler, file))
            list_add(&found, file);
    return found;
}
