#include "image/imports.h"

/* A symbol names its version by an index, which the versions that the file defines use up too. */
enum { VERSION_INDEXES = 2 * OBJECT_MAX_VERSIONS };

static const char *name_versions(const struct object *object, struct string_table strings,
                                 const char *names[VERSION_INDEXES])
{
    struct version_walk walk = {0};
    for (const ElfW(Vernaux) *version; (version = object_next_needed_version(object, &walk));) {
        const char *name = string_table_at(strings, version->vna_name);
        if (!name)
            return object_damaged;
        names[version->vna_other % VERSION_INDEXES] = name;
    }
    return walk.problem;
}

/* Raises *count to cover the symbols of a table of relocations. Returns false if it is damaged. */
static bool cover_relocations(const struct object *object, ElfW(Sxword) table_tag,
                              ElfW(Sxword) size_tag, size_t skipped, size_t *count)
{
    size_t total = object_tag_value(object, size_tag) / sizeof(ElfW(Rela));
    if (total <= skipped)
        return true;
    const ElfW(Rela) *relocations =
        OBJECT_ARRAY(object, ElfW(Rela), object_tag_value(object, table_tag), total);
    for (size_t at = skipped; relocations && at < total; at++)
        if (ELF64_R_SYM(relocations[at].r_info) >= *count)
            *count = ELF64_R_SYM(relocations[at].r_info) + 1;
    return relocations;
}

/* No tag gives the number of symbols, but every import that is used has a relocation. The relative
 * relocations, which come first and are most of them, have no symbol. 0 for a damaged file. */
static size_t count_symbols(const struct object *object)
{
    size_t count = 1, relative = object_tag_value(object, DT_RELACOUNT);
    bool is_sound = cover_relocations(object, DT_RELA, DT_RELASZ, relative, &count) &&
                    cover_relocations(object, DT_JMPREL, DT_PLTRELSZ, 0, &count);
    return is_sound ? count : 0;
}

const char *object_each_import(const struct object *object,
                               const char *(*visit)(const struct imported_symbol *symbol,
                                                    void *context),
                               void *context)
{
    struct string_table strings = object_strings(object);
    const char *version_names[VERSION_INDEXES] = {NULL};
    const char *problem = name_versions(object, strings, version_names);
    if (problem)
        return problem;
    size_t count = count_symbols(object);
    ElfW(Addr) versions_at = object_tag_value(object, DT_VERSYM);
    const ElfW(Sym) *symbols =
        OBJECT_ARRAY(object, ElfW(Sym), object_tag_value(object, DT_SYMTAB), count);
    const ElfW(Half) *versions =
        versions_at ? OBJECT_ARRAY(object, ElfW(Half), versions_at, count) : NULL;
    if (!count || !symbols || (versions_at && !versions))
        return object_damaged;

    for (size_t at = 1; at < count && !problem; at++) {
        if (symbols[at].st_shndx != SHN_UNDEF)
            continue;
        size_t index = versions ? versions[at] % VERSION_INDEXES : VER_NDX_GLOBAL;
        struct imported_symbol symbol = {string_table_at(strings, symbols[at].st_name),
                                         version_names[index],
                                         ELF64_ST_BIND(symbols[at].st_info) == STB_WEAK};
        if (!symbol.version && index > VER_NDX_GLOBAL)
            symbol.version = "";
        problem = symbol.name ? visit(&symbol, context) : object_damaged;
    }
    return problem;
}
