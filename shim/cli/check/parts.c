/* Some of NVIDIA's libraries come in parts, such as libcudnn and libcudnn_ops, that work together
 * only if they are of one release. */
#include "cli/check/contents.h"
#include "cli/check/examine.h"
#include "cli/check/phrases.h"
#include "cli/support/paths.h"
#include "image/sections.h"

/* "9.1.0" for libcudnn.so.9.1.0. NULL where the name has only a major, as it has in a wheel. */
static const char *release_in_name(const char *real)
{
    const char *suffix = strstr(file_name_of(real), ".so.");
    return suffix && strchr(suffix + strlen(".so."), '.') ? suffix + strlen(".so.") : NULL;
}

static size_t code_size(struct elf_file *file)
{
    return file && elf_file_object(file) ? object_section(elf_file_object(file), ".text").size : 0;
}

/* Whether the part has a counterpart in that directory, and is another build than that one. A wheel
 * renames what it bundles, and leaves the code as it is. */
static bool differs_from_counterpart(struct elf_file *part, const char *directory)
{
    struct list counterparts =
        paths_matching(directory, format("%s{,-[0-9a-f]*}.so.%d*", part_name(part->soname),
                                         soname_major(part->soname)));
    FOR_EACH (const char, path, counterparts)
        if (code_size(elf_file_at(path)) == code_size(part))
            return false;
    return counterparts.count;
}

static bool are_of_two_releases(struct elf_file *one, struct elf_file *other)
{
    const char *first = real_path(one->path), *second = real_path(other->path);
    if (!first || !second)
        return false;
    /* NVRTC 12.4.127 has the part libnvrtc-builtins.so.12.4. */
    const char *own = release_in_name(first), *others = release_in_name(second);
    if (own && others)
        return !has_prefix(format("%s.", own), format("%s.", others)) &&
               !has_prefix(format("%s.", others), format("%s.", own));
    return differs_from_counterpart(one, directory_of(second)) ||
           differs_from_counterpart(other, directory_of(first));
}

static void compare(struct examination *examination, const struct dependency *user,
                    const struct dependency *part)
{
    struct elf_file *own = user->file, *file = part ? part->file : NULL;
    if (!file || file->problem || !file->soname || !contents_of(file)->is_nvidias ||
        contents_of(file)->library != contents_of(own)->library ||
        soname_major(file->soname) != soname_major(own->soname) || !are_of_two_releases(own, file))
        return;
    struct cause *cause = cause_for(examination, CAUSE_MIXED_RELEASES, own->path, user, false);
    cause->library = cause->library ? cause->library : part;
    cause->is_beyond_shim = true;
    cause_add_name(cause, file->soname);
}

void examine_parts(struct examination *examination, const struct dependency *user)
{
    const struct contents *contents = contents_of(user->file);
    const struct process *process = &examination->scene->process;
    if (!contents->is_nvidias || !contents->library || !user->file->soname)
        return;
    FOR_EACH (const char, name, user->file->needed)
        compare(examination, user, process_library(process, name));
    FOR_EACH (const char, name, contents->library_names)
        compare(examination, user, library_opened_by(examination->scene, user, name));
}
