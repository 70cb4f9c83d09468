#include "serve/kernels/settle.h"

#include "base/status.h"
#include "dispatch/wrapping.h"
#include "serve/kernels/libraries.h"
#include "serve/kernels/lock.h"

#include <stdatomic.h>
#include <stdlib.h>

/* To judge an image, the driver compiles it, where the runtime would compile only those that are
 * used. So past this much PTX, images are lowered and not judged. */
enum { MAX_JUDGED_SIZE = 4 << 20 };

static TAILQ_HEAD(, record) unsettled = TAILQ_HEAD_INITIALIZER(unsettled);

void settle_later(struct record *record)
{
    static unsigned serial;
    record->serial = ++serial;
    TAILQ_INSERT_TAIL(&unsettled, record, in_queue);
}

void mark_settled(struct record *record)
{
    if (!record->is_settled)
        TAILQ_REMOVE(&unsettled, record, in_queue);
    record->is_settled = true;
}

/* What one thread knows of one record. Threads race through the same records, and the first to
 * finish one settles it: a thread that waited for another might hold the loader's lock. */
struct settling {
    unsigned serial;
    enum table table;
    struct repair repair;
    struct buffer copy; /* another thread may unload the library that holds the original */
    struct missing_code missing;
    bool has_code, is_unjudged;
};

static int judge(struct repair *repair, struct buffer candidate)
{
    static atomic_size_t judged_size;
    struct settling *settling = repair->context;
    size_t size = repair->diagnosis.unpacked_size;
    if (repair->diagnosis.fit != FIT_NEWER_PTX)
        return STATUS_SUCCESS;
    /* Once one candidate is refused, the next is machine code, which costs nothing to judge. */
    bool is_affordable = repair->status || judged_size + size <= MAX_JUDGED_SIZE;
    int status = is_affordable ? judge_as_library(candidate.bytes) : STATUS_NOT_SUPPORTED;
    if (status == STATUS_SUCCESS)
        judged_size += size;
    if (is_refusal(status) && !(status == STATUS_NO_CODE && repair->diagnosis.gpu_without_code))
        return status;
    settling->is_unjudged = status == STATUS_NOT_SUPPORTED;
    return STATUS_SUCCESS;
}

/* Under the lock. */
static void examine(struct settling *settling, const struct record *record)
{
    struct repair *repair = &settling->repair;
    struct image *image = &repair->image;
    settling->serial = record->serial;
    settling->table = record->table;
    repair->origin.address = record->wrapper.fatbin;
    /* nvcc adds one of these to every program, with no kernel in it. */
    if (!image_open(image, &record->wrapper, SIZE_UNKNOWN) ||
        (image->is_linked && !image->input_count))
        return;
    repair->diagnosis = image_diagnose(image, &repair->gpus);
    int gpu = repair->diagnosis.gpu_without_code;
    settling->has_code = !gpu;
    if (gpu)
        settling->missing = missing_code_of(image, record->wrapper.fatbin, gpu);
    if (repair->diagnosis.fit != FIT_USABLE &&
        !(image_is_whole(image) && image_copy(image, &settling->copy)))
        repair->diagnosis.fit = FIT_USABLE;
}

static void settle(struct settling *settling)
{
    struct repair *repair = &settling->repair;
    if (repair->diagnosis.fit != FIT_USABLE &&
        image_open(&repair->image, settling->copy.bytes, SIZE_UNKNOWN))
        repair_image(repair);
    free(settling->copy.bytes);

    if (settling->missing.gpu)
        expect_missing_code(&settling->missing);
    if (settling->is_unjudged)
        expect_refused_ptx(repair->diagnosis.ptx_version, repair->gpus.driver);
    if (settling->missing.gpu || settling->is_unjudged)
        wrapping_start(settling->table, WRAP_LAST_ERROR);

    kernels_lock();
    struct record *record = TAILQ_FIRST(&unsettled);
    bool is_first = record && record->serial == settling->serial;
    if (is_first && repair->result.bytes) {
        record->repaired = repair->result.bytes;
        record->wrapper = *(struct fatbin_wrapper *)repair->result.bytes;
    }
    if (is_first)
        mark_settled(record);
    kernels_unlock();
    if (!is_first)
        free(repair->result.bytes);
}

/* Examines the next record that is the shim's to settle, if there is one. Behind a front, runtimes
 * from 12.0 have each image repaired as they load it. With `settling` NULL it only looks. */
static bool find_work(struct settling *settling, bool has_front)
{
    struct record *record;
    kernels_lock();
    while ((record = TAILQ_FIRST(&unsettled)) &&
           ((has_front && record->table != TABLE_11) || (settling && !settling->repair.gpus.count)))
        mark_settled(record);
    if (record && settling)
        examine(settling, record);
    kernels_unlock();
    return record;
}

void settle_registered_images(void)
{
    static atomic_bool has_seen_code;
    bool has_front = runtimes_load_through_shim(), lacks_code = false;
    if (!find_work(NULL, has_front))
        return;
    struct gpus gpus = gpus_of_runtime();
    for (;;) {
        struct settling settling = {
            .repair = {.gpus = gpus, .needs_wrapper = true, .load = judge, .context = &settling}};
        if (!find_work(&settling, has_front))
            break;
        if (settling.has_code)
            has_seen_code = true;
        lacks_code |= settling.missing.gpu != 0;
        settle(&settling);
    }
    /* Where no kernel at all can run, the line need not wait for the error. */
    if (lacks_code && !has_seen_code)
        explain_expected_error(STATUS_NO_CODE);
}
