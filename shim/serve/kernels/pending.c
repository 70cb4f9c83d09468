#include "serve/kernels/pending.h"

#include "base/config.h"
#include "base/status.h"
#include "base/thread.h"
#include "dispatch/wrapping.h"
#include "serve/kernels/libraries.h"
#include "serve/kernels/lock.h"
#include "serve/kernels/retarget.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The shim cannot see which of these images the program will use. ptxas compiles them all, since
 * only its code is sure to be right. Without it, only this much PTX goes to nvJitLink or to the
 * driver for its verdict, which are slower, and the rest is just lowered. */
enum { MAX_COMPILED_SIZE = 4 << 20 };

static TAILQ_HEAD(, record) pending = TAILQ_HEAD_INITIALIZER(pending);

/* Those of a runtime that has had images prepared. Under the lock. */
static struct gpus known_gpus[TABLE_COUNT];

void pending_add(struct record *record)
{
    static unsigned serial;
    record->serial = ++serial;
    record->is_queued = true;
    TAILQ_INSERT_TAIL(&pending, record, in_queue);
}

static void dequeue(struct record *record)
{
    if (record->is_queued)
        TAILQ_REMOVE(&pending, record, in_queue);
    record->is_queued = false;
}

void pending_remove(struct record *record)
{
    if (kernels_lock()) {
        dequeue(record);
        kernels_unlock();
    }
}

/* What one thread knows of one record. The others wait for it, but not for ever, so two may have
 * the same record. The first to finish prepares it. */
struct pending_repair {
    unsigned serial;
    enum table table;
    struct repair repair;
    struct buffer copy; /* another thread may unload the library that holds the original */
    struct missing_code missing;
    bool may_call_driver, has_code, is_in_doubt, is_unjudged;
};

static int judge(struct repair *repair, struct buffer candidate)
{
    struct pending_repair *work = repair->context;
    struct image image;
    if ((repair->diagnosis.fit != FIT_NEWER_PTX && !repair->is_retargeted) ||
        !image_open(&image, candidate.bytes, SIZE_UNKNOWN))
        return STATUS_SUCCESS;
    /* For PTX the driver opens its compiler, and CUDASHIM_LOAD=eager rules out the loader. */
    bool has_ptx = image_diagnose(&image, &repair->gpus).ptx_version;
    bool may_ask = work->may_call_driver &&
                   !(has_ptx && (repair->is_speculative || config_load_time() == LOAD_EAGER));
    int status = may_ask ? judge_as_library(candidate.bytes) : STATUS_NOT_SUPPORTED;
    if (is_refusal(status) && !(status == STATUS_NO_CODE && repair->diagnosis.gpu_without_code))
        return status;
    work->is_unjudged = has_ptx && status == STATUS_NOT_SUPPORTED;
    return STATUS_SUCCESS;
}

/* Calls neither CUDA nor the loader, so it can run under the lock. */
static void examine(struct pending_repair *work, const struct record *record)
{
    struct repair *repair = &work->repair;
    struct image *image = &repair->image;
    work->serial = record->serial;
    work->table = record->table;
    repair->origin.address = record->wrapper.fatbin;
    /* nvcc adds one of these to every program, with no kernel in it. */
    if (!image_open(image, &record->wrapper, SIZE_UNKNOWN) ||
        (image->is_linked && !image->input_count))
        return;
    repair->diagnosis = image_diagnose(image, &repair->gpus);
    int gpu = repair->diagnosis.gpu_without_code;
    work->has_code = !gpu;
    if (gpu)
        work->missing = missing_code_of(image, record->wrapper.fatbin, gpu);
    bool is_usable = repair->diagnosis.fit == FIT_USABLE;
    work->is_in_doubt = is_usable && machine_code_is_in_doubt(image, &repair->gpus);
    if ((!is_usable || work->is_in_doubt || retarget_is_wanted(image, &repair->diagnosis)) &&
        !(image_is_whole(image) && image_copy(image, &work->copy))) {
        free(work->copy.bytes);
        work->copy = (struct buffer){0};
    }
}

/* Counts the image against the limit, if it fits. */
static bool is_worth_compiling(const struct diagnosis *diagnosis)
{
    static atomic_size_t compiled_size;
    if (diagnosis->fit != FIT_NEWER_PTX || config_remedy() == REMEDY_JITLINK)
        return true;
    if (diagnosis->unpacked_size > MAX_COMPILED_SIZE ||
        compiled_size + diagnosis->unpacked_size > MAX_COMPILED_SIZE)
        return false;
    compiled_size += diagnosis->unpacked_size;
    return true;
}

static void repair_copy(struct pending_repair *work)
{
    struct repair *repair = &work->repair;
    const void *copy = work->copy.bytes;
    repair->needs_wrapper = true;
    repair->load = judge;
    repair->context = work;
    if (copy && image_open(&repair->image, copy, SIZE_UNKNOWN) &&
        (!work->is_in_doubt || (driver_refuses_machine_code(copy, &repair->image, &repair->gpus) &&
                                repair_turns_to_ptx(repair)))) {
        repair->is_speculative = !is_worth_compiling(&repair->diagnosis);
        repair_image(repair);
    }
    free(work->copy.bytes);

    if (repair->is_retargeted) {
        work->missing.gpu = 0;
        work->has_code = true;
    }
    if (work->missing.gpu)
        expect_missing_code(&work->missing);
    if (work->is_unjudged && !repair->is_retargeted)
        expect_refused_ptx(repair->diagnosis.ptx_version, repair->gpus.driver);
    if (repair->result.bytes)
        expect_late_repair();
    if (work->missing.gpu || repair->result.bytes)
        wrapping_start(work->table, WRAP_LAST_ERROR);
}

static void take_result(struct record *record, const struct repair *repair)
{
    record->repaired = repair->result.bytes;
    if (record->repaired)
        record->wrapper = *(struct fatbin_wrapper *)record->repaired;
}

static void prepare(struct pending_repair *work)
{
    repair_copy(work);
    if (!kernels_lock())
        return;
    struct record *record = TAILQ_FIRST(&pending);
    bool is_first = record && record->serial == work->serial;
    if (is_first) {
        take_result(record, &work->repair);
        dequeue(record);
    }
    kernels_unlock();
    if (!is_first)
        free(work->repair.result.bytes);
}

bool prepare_at_once(struct record *record)
{
    if (!kernels_lock())
        return false;
    struct gpus gpus = known_gpus[record->table];
    kernels_unlock();
    if (!gpus.count)
        return false;
    struct pending_repair work = {.repair.gpus = gpus};
    examine(&work, record);
    if (work.is_in_doubt) {
        free(work.copy.bytes);
        return false;
    }
    int saved_errno = errno;
    repair_copy(&work);
    errno = saved_errno;
    take_result(record, &work.repair);
    return true;
}

/* Examines the next record that is the shim's to prepare, if there is one. Where their lookups
 * reach the shim, runtimes from 12.0 have each image repaired as they load it. With `work` NULL it
 * only looks. */
static bool find_work(struct pending_repair *work, bool loads_through_shim)
{
    struct record *record;
    if (!kernels_lock())
        return false;
    while ((record = TAILQ_FIRST(&pending)) && ((loads_through_shim && record->table != TABLE_11) ||
                                                (work && !work->repair.gpus.count)))
        dequeue(record);
    if (record && work) {
        known_gpus[record->table] = work->repair.gpus;
        examine(work, record);
    }
    kernels_unlock();
    return record;
}

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint prepared_count;

/* The thread that waits may be in a constructor, and hold the loader that the working one needs. So
 * it gives up once no image has been prepared for a while, and the same work may be done twice. */
static bool wait_for_turn(void)
{
    enum { PATIENCE_SECONDS = 5 };
    for (unsigned before = prepared_count;; before = prepared_count) {
        if (pthread_mutex_timedlock(&turn,
                                    seconds_from_now(&(struct timespec){0}, PATIENCE_SECONDS)) == 0)
            return true;
        if (prepared_count == before)
            return false;
    }
}

void prepare_pending_images(void)
{
    static atomic_bool has_seen_code;
    bool loads_through_shim = runtimes_load_through_shim(), lacks_code = false;
    if (!find_work(NULL, loads_through_shim))
        return;
    struct gpus gpus = gpus_of_runtime();
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    bool has_turn = wait_for_turn();
    for (;;) {
        struct pending_repair work = {.repair.gpus = gpus, .may_call_driver = true};
        if (!find_work(&work, loads_through_shim))
            break;
        prepare(&work);
        prepared_count++;
        if (work.has_code)
            has_seen_code = true;
        lacks_code |= work.missing.gpu != 0;
    }
    if (has_turn)
        pthread_mutex_unlock(&turn);
    pthread_setcancelstate(cancel_state, &cancel_state);
    /* Where no kernel at all can run, the line need not wait for the error. */
    if (lacks_code && !has_seen_code)
        explain_expected_error(STATUS_NO_CODE);
}
