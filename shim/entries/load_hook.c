/* Gives a library back its own variable `cuInit`, and makes a weak reference null again where the
 * shim alone defines the name. The loader has bound both to the shim, so this rewrites their slots.
 *
 * The _init that a compiler gives each library calls __gmon_start__, a hook for the profiler, if
 * anything defines it. That is after the library's relocation, and before its constructors. */
#include "base/machine.h"
#include "dispatch/slots.h"
#include "entries/hidden.h"
#include "find/loaded.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* The loader has made the whole pages of PT_GNU_RELRO read-only, and the last part of one not. */
static void rewrite_slot(struct link_map *map, void *slot, const void *bytes, size_t size)
{
    struct loaded_object loaded = {.object = object_from_link_map(map), .map = map};
    const ElfW(Phdr) *segment = loaded_segment_at(&loaded, PT_LOAD, slot);
    const ElfW(Phdr) *relro = loaded_segment_at(&loaded, PT_GNU_RELRO, slot);
    uintptr_t page_size = getauxval(AT_PAGESZ), page = (uintptr_t)slot & -page_size;
    bool is_protected = relro && page + page_size <= map->l_addr + relro->p_vaddr + relro->p_memsz;
    if (!segment || !(segment->p_flags & PF_W) ||
        (is_protected && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) != 0))
        return;
    memcpy(slot, bytes, size);
    if (is_protected)
        mprotect((void *)page, page_size, PROT_READ);
}

/* A program that uses a library's variable has a copy of it, which the loader has filled from the
 * shim's code. A function that another library defines stays the shim's to forward. */
__attribute__((noinline)) static void rebind(struct link_map *map, const ElfW(Rela) *relocation)
{
    struct object object = object_from_link_map(map);
    const ElfW(Sym) *symbol = object_symbol_at(&object, ELF64_R_SYM(relocation->r_info));
    const char *name = string_table_at(object_strings(&object), symbol->st_name);
    bool is_weak = ELF64_ST_BIND(symbol->st_info) == STB_WEAK;
    bool is_copy = ELF64_R_TYPE(relocation->r_info) == ARCH_COPY_RELOCATION;
    if (!name || strncmp(name + strspn(name, "_"), "cu", 2) != 0 ||
        (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && !is_weak) ||
        function_find(name) == FUNCTION_COUNT)
        return;
    int saved_errno = errno;
    struct hidden_definition hidden = hidden_definition_for(map, name);
    void *slot = (void *)(map->l_addr + relocation->r_offset);
    uintptr_t value = (uintptr_t)hidden.address + relocation->r_addend;
    if (is_copy && hidden.is_variable)
        rewrite_slot(map, slot, hidden.address, symbol->st_size);
    else if (hidden.is_variable ||
             (is_weak && !is_copy && !hidden.address && !hidden.is_shim_linked))
        rewrite_slot(map, slot, &value, sizeof value);
    errno = saved_errno;
}

/* The relocations that name no symbol come first, and are nearly all. */
__attribute__((no_sanitize("address"))) static void rebind_all(struct link_map *map)
{
    uintptr_t table = 0;
    size_t count = 0, unnamed = 0;
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_RELA)
            table = entry->d_un.d_ptr < map->l_addr ? entry->d_un.d_ptr + map->l_addr
                                                    : entry->d_un.d_ptr;
        else if (entry->d_tag == DT_RELASZ)
            count = entry->d_un.d_val / sizeof(ElfW(Rela));
        else if (entry->d_tag == DT_RELACOUNT)
            unnamed = entry->d_un.d_val;
    }
    for (size_t at = unnamed; table && at < count; at++) {
        const ElfW(Rela) *relocation = (const ElfW(Rela) *)table + at;
        unsigned type = ELF64_R_TYPE(relocation->r_info);
        uintptr_t value = 0;
        if (type == ARCH_GOT_RELOCATION || type == ARCH_POINTER_RELOCATION)
            memcpy(&value, (void *)(map->l_addr + relocation->r_offset), sizeof value);
        if (type == ARCH_COPY_RELOCATION || is_own_export(value))
            rebind(map, relocation);
    }
}

/* An object's code lies between its base and its dynamic section. The list needs no lock: either
 * dlopen holds the loader's, or the objects up to the caller came with the program.
 *
 * The program's own turn would come last, after the constructor of a library has set a variable. */
__attribute__((visibility("default"))) void __gmon_start__(void)
{
    static atomic_bool has_seen_program;
    uintptr_t caller = (uintptr_t)__builtin_return_address(0);
    struct link_map *map = _r_debug.r_map;
    if (!has_seen_program && loaded_shim_came_with_program())
        rebind_all(map);
    has_seen_program = true;
    while (map && (caller < map->l_addr || caller >= (uintptr_t)map->l_ld))
        map = map->l_next;
    if (map && map->l_prev && map->l_ld != _DYNAMIC)
        rebind_all(map);
}
