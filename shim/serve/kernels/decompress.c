#include "serve/kernels/decompress.h"

#include "base/config.h"
#include "base/mapped_file.h"
#include "find/fork_gate.h"
#include "find/library.h"
#include "image/object.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef size_t zstd_decompress(void *to, size_t capacity, const void *from, size_t size);
typedef int lz4_decompress(const void *from, void *to, int size, int capacity);

static struct decompressor {
    char soname[16], function[24];
    _Atomic(char *) path;
    atomic_bool was_searched_for;
    void *kept_open;
} zstd = {.soname = "libzstd.so.1", .function = "ZSTD_decompress"},
  lz4 = {.soname = "liblz4.so.1", .function = "LZ4_decompress_safe"};

/* The file is read first, so that no constructor of a wrong library runs. */
static bool try_copy(const char *path, enum source source, void *context)
{
    (void)source;
    struct decompressor *decompressor = context;
    struct object object;
    if (object_map_file(&object, path))
        return false;
    /* The program may change its directory before the file is opened. */
    char *found = object_symbol(&object, decompressor->function) ? realpath(path, NULL) : NULL;
    object_unmap_file(&object);
    if (found && atomic_compare_exchange_strong(&decompressor->path, &(char *){NULL}, found))
        log_line(LOG_INFO, "%s is " CLIPPED, decompressor->soname, path);
    else
        free(found);
    return decompressor->path;
}

static void *open_library(struct decompressor *decompressor)
{
    struct gate_pass pass = fork_gate_enter();
    if (!decompressor->was_searched_for)
        search_soname(decompressor->soname, try_copy, decompressor);
    decompressor->was_searched_for = true;
    void *handle = decompressor->path ? dlopen(decompressor->path, RTLD_NOW) : NULL;
    if (decompressor->path && !handle)
        log_line(LOG_WARN, CLIPPED, dlerror());
    fork_gate_leave(pass);
    return handle;
}

long code_decompress(const struct code *code, void *to)
{
    struct decompressor *decompressor = code->compression == COMPRESSION_ZSTD ? &zstd : &lz4;
    void *handle = decompressor->kept_open ? decompressor->kept_open : open_library(decompressor);
    if (!handle)
        return NO_DECOMPRESSOR;
    /* dlsym would wait for the loader. */
    struct object object = object_from_link_map(handle);
    void *function = object_address(&object, decompressor->function);
    long size = NO_DECOMPRESSOR;
    if (function) {
        size = decompressor == &zstd
                   ? (long)((zstd_decompress *)function)(to, code->unpacked_size, code->stored,
                                                         code->stored_size)
                   : ((lz4_decompress *)function)(code->stored, to, (int)code->stored_size,
                                                  (int)code->unpacked_size);
        size = size < 0 ? 0 : size;
    }
    if (handle != decompressor->kept_open) {
        struct gate_pass pass = fork_gate_enter();
        dlclose(handle);
        fork_gate_leave(pass);
    }
    return size;
}

void decompressors_keep_open(void)
{
    if (config_fallback() == FALLBACK_STUB || !library_path(TABLE_DRIVER))
        return;
    zstd.kept_open = open_library(&zstd);
    lz4.kept_open = open_library(&lz4);
}
