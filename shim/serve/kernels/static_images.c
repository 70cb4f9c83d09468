#include "serve/kernels/static_images.h"

#include "base/readable.h"
#include "find/loaded.h"
#include "image/identify.h"
#include "serve/kernels/image.h"
#include "serve/kernels/lock.h"
#include "serve/kernels/pending.h"
#include "serve/kernels/retarget.h"

#include <errno.h>
#include <stdlib.h>

typedef bool wrapper_visitor(struct fatbin_wrapper *wrapper, void *context);

/* It has no segments if the address is in no object, or in one that uses a shared runtime. */
static struct loaded_object holder_around(const void *address)
{
    struct loaded_object holder;
    return loaded_around(address, &holder) &&
                   !(object_needed_tables(&holder.object) & ~(1U << TABLE_DRIVER | NEEDS_SHIM))
               ? holder
               : (struct loaded_object){0};
}

/* The loader maps no section headers, so the wrappers are found by their first bytes. A sanitizer
 * would object to a search of the gaps between variables, which is why memmem is not used. */
__attribute__((no_sanitize("address", "thread"))) static bool
is_wrapper_at(const struct fatbin_wrapper *wrapper)
{
    return wrapper->magic == WRAPPER_MAGIC &&
           (wrapper->version == WRAPPER_PLAIN || wrapper->version == WRAPPER_LINKED);
}

/* Visits each wrapper in the object's writable data until the visitor returns true. */
static bool each_wrapper(const struct loaded_object *holder, wrapper_visitor *visit, void *context)
{
    enum { STEP = _Alignof(struct fatbin_wrapper) };
    struct segments segments = loaded_segments(holder);
    for (const ElfW(Phdr) *segment = segments.first; segment != segments.end; segment++) {
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
            continue;
        uintptr_t start = holder->object.base + segment->p_vaddr, end = start + segment->p_filesz;
        start = (start + STEP - 1) / STEP * STEP;
        bool is_readable = false;
        for (uintptr_t place = start; place + sizeof(struct fatbin_wrapper) <= end; place += STEP) {
            struct fatbin_wrapper *wrapper = (struct fatbin_wrapper *)place;
            /* A program may guard a page of its data, as below a coroutine's stack. */
            if (place == start || place % SMALLEST_PAGE == 0)
                is_readable = memory_is_readable(wrapper, STEP);
            /* The loader makes that segment read-only once it has relocated it. */
            if (is_readable && is_wrapper_at(wrapper) &&
                !loaded_segment_at(holder, PT_GNU_RELRO, wrapper) && visit(wrapper, context))
                return true;
        }
    }
    return false;
}

static bool is_any(struct fatbin_wrapper *wrapper, void *context)
{
    (void)wrapper;
    (void)context;
    return true;
}

bool holds_static_images(const void *address)
{
    struct loaded_object holder = holder_around(address);
    return each_wrapper(&holder, is_any, NULL);
}

/* With -rdc=true each source file has a wrapper too, which is never registered. */
struct static_repair {
    struct gpus gpus;
    struct buffer inputs; /* the addresses of the fat binaries that others were linked from */
};

static bool note_inputs(struct fatbin_wrapper *wrapper, void *inputs)
{
    struct image image;
    if (wrapper->version == WRAPPER_LINKED && image_open(&image, wrapper, SIZE_UNKNOWN) &&
        image.input_count)
        buffer_append(inputs, (const void *)image.inputs, image.input_count * sizeof *image.inputs);
    return false;
}

static bool is_input(const struct buffer *inputs, const void *fatbin)
{
    for (size_t at = 0; at < inputs->size / sizeof fatbin; at++)
        if (((const void *const *)inputs->bytes)[at] == fatbin)
            return true;
    return false;
}

/* Nothing tells the shim when the object is unloaded, so a repaired image is never freed. */
static bool repair_in_place(struct fatbin_wrapper *wrapper, void *context)
{
    const struct static_repair *repair = context;
    struct image image;
    if (!image_open(&image, wrapper, SIZE_UNKNOWN))
        return false;
    struct diagnosis diagnosis = image_diagnose(&image, &repair->gpus);
    if ((diagnosis.fit == FIT_USABLE && !retarget_is_wanted(&image, &diagnosis)) ||
        is_input(&repair->inputs, wrapper->fatbin))
        return false;
    struct record record = {.wrapper = *wrapper, .table = TABLE_11};
    if (!kernels_lock())
        return false;
    pending_add(&record);
    kernels_unlock();
    prepare_pending_images();
    pending_remove(&record);
    if (record.repaired)
        *wrapper = record.wrapper;
    return false;
}

void repair_static_images(const void *address)
{
    int saved_errno = errno;
    struct loaded_object holder = holder_around(address);
    struct static_repair repair = {.gpus = gpus_visible()};
    each_wrapper(&holder, note_inputs, &repair.inputs);
    each_wrapper(&holder, repair_in_place, &repair);
    free(repair.inputs.bytes);
    errno = saved_errno;
}
