#include "serve/kernels/owner.h"

#include "base/settings.h"
#include "find/loaded.h"
#include "image/fatbin_layout.h"
#include "image/fit.h"

#include <errno.h>
#include <stdio.h>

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

struct owner owner_of(const void *address)
{
    struct owner owner = {0};
    struct loaded_object loaded;
    if (loaded_around(address, &loaded)) {
        const char *path = loaded.object.path;
        snprintf(owner.file, sizeof owner.file, "%s", *path ? path : program_invocation_name);
        owner.offset = (uintptr_t)address - loaded.object.base;
    }
    return owner;
}

bool owner_serves_gpu(const void *address, int gpu)
{
    struct loaded_object loaded;
    const ElfW(Phdr) *segment =
        loaded_around(address, &loaded) ? loaded_segment_at(&loaded, PT_LOAD, address) : NULL;
    return segment && !(segment->p_flags & PF_W) &&
           has_code_for((const void *)(loaded.object.base + segment->p_vaddr), segment->p_filesz,
                        gpu);
}
