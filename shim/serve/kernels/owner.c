#include "serve/kernels/owner.h"

#include "base/settings.h"
#include "find/fork_gate.h"
#include "image/fatbin_layout.h"
#include "image/fit.h"

#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

struct owner_search {
    uintptr_t address;
    struct owner owner;
    int gpu; /* 0 where only the name is wanted */
    bool serves_gpu;
};

/* A sanitizer would object to a search of the gaps between constants, so this is not memmem. */
__attribute__((no_sanitize("address"))) static bool has_code_for(const unsigned char *bytes,
                                                                 size_t size, int gpu)
{
    /* nvcc also makes an image of a source file with no kernel, and one more as it links. */
    enum { LARGEST_EMPTY_CODE = 4096 };
    for (size_t at = -(uintptr_t)bytes % ENTRY_ALIGNMENT; at + ENTRY_ALIGNMENT <= size;) {
        struct fatbin fatbin = {.size = ENTRY_ALIGNMENT};
        struct code code;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no segment is at address 0.
        if (*(const uint32_t *)(bytes + at) == FATBIN_MAGIC &&
            fatbin_open(&fatbin, bytes + at, size - at) &&
            fatbin_fit(fatbin, gpu, NO_MAX_VERSION, false, &code) == FIT_USABLE &&
            code.size > LARGEST_EMPTY_CODE)
            return true;
        at += fatbin.size / ENTRY_ALIGNMENT * ENTRY_ALIGNMENT;
    }
    return false;
}

static int examine_object(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct owner_search *search = context;
    uintptr_t lowest = UINTPTR_MAX;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD)
            continue;
        lowest = start < lowest ? start : lowest;
        if (search->address - start >= segment->p_memsz)
            continue;
        snprintf(search->owner.file, sizeof search->owner.file, "%s",
                 *object->dlpi_name ? object->dlpi_name : program_invocation_name);
        search->owner.offset = search->address - lowest;
        search->serves_gpu = search->gpu && !(segment->p_flags & PF_W) &&
                             has_code_for((const void *)start, segment->p_filesz, search->gpu);
        return 1;
    }
    return 0;
}

static struct owner_search search_objects(const void *address, int gpu)
{
    struct owner_search search = {.address = (uintptr_t)address, .gpu = gpu};
    fork_gate_enter();
    if (!fork_may_have_stranded_locks())
        dl_iterate_phdr(examine_object, &search);
    fork_gate_leave();
    return search;
}

struct owner owner_of(const void *address)
{
    return search_objects(address, 0).owner;
}

bool owner_serves_gpu(const void *address, int gpu)
{
    return search_objects(address, gpu).serves_gpu;
}
