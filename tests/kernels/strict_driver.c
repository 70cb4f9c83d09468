/* Preloaded over the fakes, this loads and refuses kernels as a real driver was seen to. It shares
 * no code with the shim, and prints a line for each piece of code that it is given.
 *
 *   STRICT_RELEASE=13000   the driver's release
 *   STRICT_GPUS=90,80      its devices; the first has the context
 *   STRICT_PTXAS=PATH      judges PTX. Without it, the words "newer instruction" are refused
 *   STRICT_LIBRARIES=DIR   holds libzstd and liblz4, which it keeps open no longer than it must
 *   STRICT_FILE=PATH       the fake driver, for lookups
 *   STRICT_BUSY=1          reads each image but the first at once, as if another thread launched
 *   STRICT_SHOWS=1         prints the lines of PTX that start with a full stop
 *   STRICT_KEEPS=FILE      keeps each bare cubin there
 *   STRICT_QUIET=1         prints nothing
 *
 * Before a line of its own, it prints what the fake compilers have added to compiler.log.
 * As on Jetson Orin, sm_87 takes no machine code but its own. */
#include "../fakes/fake.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PTX = 1, CUBIN = 2, ERROR_LOG = 5, ERROR_LOG_SIZE = 6, MAX_REGISTERED = 20000 };

#define SAY(...) (getenv("STRICT_QUIET") || is_rereading ? 0 : (show_compilers(), printf(__VA_ARGS__)))
static _Thread_local bool is_rereading;

static void show_compilers(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static long shown;
    FILE *log = fopen("compiler.log", "r");
    if (!log)
        return;
    pthread_mutex_lock(&lock);
    fseek(log, shown, SEEK_SET);
    for (int next; (next = getc(log)) != EOF; shown++)
        putchar(next);
    pthread_mutex_unlock(&lock);
    fclose(log);
}

static long setting(const char *name, long otherwise)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : otherwise;
}

static int gpu(long device)
{
    const char *list = getenv("STRICT_GPUS") ? getenv("STRICT_GPUS") : "90";
    for (; list && device > 0; device--)
        list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL;
    return list ? (int)strtol(list, NULL, 10) : 0;
}

static int newest_ptx(void)
{
    static const int versions[][2] = {{11000, 70}, {11080, 78}, {12000, 80}, {12040, 84},
                                      {12060, 85}, {12090, 88}, {13000, 90}, {13050, 95}};
    for (size_t at = 0; at < sizeof versions / sizeof *versions; at++)
        if (versions[at][0] == setting("STRICT_RELEASE", 0))
            return versions[at][1];
    abort();
}

static uint64_t field(const char *bytes, size_t offset, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes + offset, size);
    return value;
}

static const char *whose(const void *bytes)
{
    return dladdr(bytes, &(Dl_info){0}) ? "the program's" : "new";
}

static bool assembles(const char *text, int architecture)
{
    if (!getenv("STRICT_PTXAS"))
        return !strstr(text, "newer instruction");
    char command[99];
    snprintf(command, sizeof command,
             "\"$STRICT_PTXAS\" -c -arch=sm_%d -o /dev/null judged.ptx 2>ptxas.log", architecture);
    FILE *file = fopen("judged.ptx", "w");
    fputs(text, file);
    fclose(file);
    return system(command) == 0; // NOLINT(cert-env33-c)
}

static int load_ptx(const char *text, const char *owner, int architecture)
{
    const char *line = strstr(text, ".version");
    char *end = NULL;
    if (!line)
        return 200;
    long major = strtol(line + strlen(".version"), &end, 10), minor = strtol(end + 1, NULL, 10);
    int status = major * 10 + minor > newest_ptx() ? 222 : assembles(text, architecture) ? 0 : 218;
    const char *target = strstr(text, ".target sm_");
    /* A real ptxas has judged the targets already, and there may be several. */
    if (!status && target && !getenv("STRICT_PTXAS") &&
        strtol(target + strlen(".target sm_"), NULL, 10) > architecture)
        status = 209;
    for (; getenv("STRICT_SHOWS") && line; line = strstr(line, "\n."), line += line != NULL)
        SAY("    %.*s\n", (int)strcspn(line, "\n"), line);
    SAY("  sm_%d gets %s PTX %ld.%ld: %d\n", architecture, owner, major, minor, status);
    return status;
}

static size_t decompress(bool is_zstd, char *to, size_t size, const char *from, size_t packed)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/lib%s.so.1", getenv("STRICT_LIBRARIES"),
             is_zstd ? "zstd" : "lz4");
    void *library = dlopen(path, RTLD_NOW);
    size_t (*zstd)(char *, size_t, const char *, size_t) = dlsym(library, "ZSTD_decompress");
    int (*lz4)(const char *, char *, int, int) = dlsym(library, "LZ4_decompress_safe");
    size = is_zstd ? zstd(to, size, from, packed) : (size_t)lz4(from, to, (int)packed, (int)size);
    dlclose(library);
    return size;
}

/* The linker refuses the machine code of a later toolkit. */
static _Thread_local bool is_linking, has_met_newer_code;
static bool is_too_new_to_link(const char *cubin, size_t size)
{
    has_met_newer_code = is_linking && memmem(cubin, size, "release 13.5", 12) && newest_ptx() < 95;
    return has_met_newer_code;
}

static int load_entry(const char *entry, int architecture)
{
    const char *payload = entry + field(entry, 4, 4);
    uint64_t flags = field(entry, 40, 8), packed = field(entry, 16, 4);
    size_t size = flags & 0xa000 ? field(entry, 56, 8) : field(entry, 8, 8), got = size;
    if ((flags & 0x8000 && setting("STRICT_RELEASE", 0) < 12040) || size > 1 << 28 ||
        packed > field(entry, 8, 8))
        return 200;
    char *plain = calloc(size + 1, 1);
    if (flags & 0xa000)
        got = decompress(flags & 0x8000, plain, size, payload, packed);
    else
        memcpy(plain, payload, size);
    bool is_ptx = field(entry, 0, 2) == PTX;
    int status = got != size ? 200
                 : is_ptx    ? load_ptx(plain, whose(entry), architecture)
                             : 200 * (strncmp(plain, "\177ELF", 4) != 0);
    if (!is_ptx && !status && is_too_new_to_link(plain, size))
        status = 209;
    if (!is_ptx)
        SAY("  sm_%d gets %s cubin for sm_%d: %d\n", architecture, whose(entry),
            (int)field(entry, 28, 4), status);
    free(plain);
    return status;
}

static int load_fatbin(const char *fatbin, int architecture)
{
    const char *best = NULL, *end = fatbin + 16 + field(fatbin, 8, 8);
    long best_rank = 0;
    for (const char *entry = fatbin + 16; entry < end;) {
        long kind = (long)field(entry, 0, 2), built = (long)field(entry, 28, 4);
        uint64_t flags = field(entry, 40, 8), size = field(entry, 4, 4) + field(entry, 8, 8);
        if (field(entry, 4, 4) < 64 || size > (uint64_t)(end - entry))
            return 200;
        bool needs_family = kind == CUBIN || flags & 0x200000;
        bool suits = flags & 0x100000 ? built == architecture
                                      : built <= architecture &&
                                            (!needs_family || built / 10 == architecture / 10);
        bool counts =
            kind == PTX || (kind == CUBIN && !setting("CUDA_FORCE_PTX_JIT", 0) &&
                            !setting("CUDA_FORCE_JIT", 0) && (architecture != 87 || built == 87));
        if (suits && counts && kind * 1000 + built > best_rank) {
            best_rank = kind * 1000 + built;
            best = entry;
        }
        entry += size;
    }
    return best ? load_entry(best, architecture) : 209;
}

/* A cubin ends with the later of its two tables of headers. */
static void keep_cubin(const char *cubin)
{
    FILE *file = getenv("STRICT_KEEPS") ? fopen(getenv("STRICT_KEEPS"), "w") : NULL;
    if (!file)
        return;
    size_t segments = field(cubin, 32, 8) + field(cubin, 54, 2) * field(cubin, 56, 2);
    size_t sections = field(cubin, 40, 8) + field(cubin, 58, 2) * field(cubin, 60, 2);
    fwrite(cubin, 1, segments > sections ? segments : sections, file);
    fclose(file);
}

static int load(const char *image, int architecture)
{
    if (!image)
        return 1;
    if (field(image, 0, 4) == 0x466243b1) {
        const char *const *inputs = field(image, 4, 4) == 2 ? (void *)field(image, 16, 8) : NULL;
        int status = load((void *)field(image, 8, 8), architecture);
        if (status != 209 || !inputs || !*inputs)
            return status;
        is_linking = true;
        for (status = 0; *inputs && !status; inputs++)
            status = load(*inputs, architecture);
        is_linking = false;
        return status == 209 && has_met_newer_code ? 999 : status;
    }
    if (field(image, 0, 4) == 0xba55ed50)
        return field(image, 8, 8) >> 20 ? 200 : load_fatbin(image, architecture);
    if (strncmp(image, "\177ELF", 4) != 0)
        return load_ptx(image, whose(image), architecture);
    keep_cubin(image);
    int built = image[8] == 7 ? image[48] : image[8] == 8 ? image[49] : architecture;
    SAY("  sm_%d gets %s cubin: %d\n", architecture, whose(image), 209 * (built != architecture));
    return 209 * (built != architecture);
}

static int load_everywhere(const char *image)
{
    int status = 0;
    for (int device = 0; gpu(device) && !status; device++)
        status = load(image, gpu(device));
    return status;
}

/* Not on the heap, where the program counts what the shim frees. */
static const char *read_file(const char *path)
{
    static char bytes[1 << 20];
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    bytes[fread(bytes, 1, sizeof bytes - 1, file)] = 0;
    fclose(file);
    return bytes;
}

/* The size of the log comes back as the amount that was written. */
static int with_log(int status, unsigned count, const int *options, uintptr_t *values)
{
    for (unsigned at = 0; at + 1 < count; at++) {
        if (options[at] != ERROR_LOG || options[at + 1] != ERROR_LOG_SIZE)
            continue;
        SAY("  with %u options, and a log of %d bytes\n", count, (int)values[at + 1]);
        values[at + 1] =
            status ? snprintf((char *)values[at], values[at + 1], "error %d", status) : 0;
    }
    return status;
}

/* A library is its image, which is read again at each use. It keeps its error until then. */
static int use_library(const char *image, const char *kernel)
{
    is_rereading = true;
    int status = load_everywhere(image);
    is_rereading = false;
    if (status || !kernel || strcmp(kernel, "answer") == 0)
        return status;
    SAY("  a call fails, which compute-sanitizer would report\n");
    return 500;
}

static struct registered {
    const char *wrapper;
    bool is_loaded;
    int status;
} registered[MAX_REGISTERED];
static int registered_count;
static pthread_mutex_t runtime_lock = PTHREAD_MUTEX_INITIALIZER;

static int launch(void)
{
    int status = 0;
    pthread_mutex_lock(&runtime_lock);
    for (struct registered *at = registered; at < registered + registered_count; at++) {
        bool has_kernels =
            at->wrapper && (field(at->wrapper, 4, 4) == 1 || *(void **)field(at->wrapper, 16, 8));
        if (has_kernels && !at->is_loaded)
            at->status = load_everywhere(at->wrapper);
        at->is_loaded = true;
        status = at->wrapper && at->status ? at->status : status;
    }
    pthread_mutex_unlock(&runtime_lock);
    return status;
}

static bool is(const struct fake_call *call, const char *name)
{
    const char *own = call->name + strspn(call->name, "_");
    own += strncmp(own, "cuda", 4) ? 2 : 4;
    return strncmp(own, name, strlen(name)) == 0 &&
           (!own[strlen(name)] || own[strlen(name)] == '_');
}

static bool answer_about_devices(struct fake_call *call)
{
    const uintptr_t *word = call->words;
    int *number = (int *)word[0];
    if (is(call, "Init"))
        SAY("  cuInit\n");
    else if (is(call, "DeviceGetCount"))
        for (*number = 0; gpu(*number);)
            ++*number;
    else if (is(call, "DeviceGet") || is(call, "CtxGetDevice"))
        *number = is(call, "DeviceGet") ? (int)word[1] : 0;
    else if (is(call, "DeviceGetAttribute"))
        *number = (int)word[1] == 75 ? gpu((int)word[2]) / 10 : gpu((int)word[2]) % 10;
    else if (is(call, "ModuleGetLoadingMode"))
        *number = getenv("CUDA_MODULE_LOADING") ? 1 : 2;
    else if (is(call, "GetProcAddress"))
        *(void **)word[1] = dlsym(dlopen(getenv("STRICT_FILE"), RTLD_LAZY), (char *)word[0]);
    else
        return false;
    return true;
}

static bool answer_about_loading(struct fake_call *call)
{
    const uintptr_t *word = call->words;
    const char *image = (char *)word[1];
    if (is(call, "ModuleLoadData") || is(call, "ModuleLoadFatBinary")) {
        call->result = load(image, gpu(0));
    } else if (is(call, "ModuleLoadDataEx")) {
        call->result = with_log(load(image, gpu(0)), word[2], (int *)word[3], (void *)word[4]);
    } else if (is(call, "ModuleLoad")) {
        call->result = read_file(image) ? load(read_file(image), gpu(0)) : 301;
    } else if (is(call, "LibraryLoadData") || is(call, "LibraryLoadFromFile")) {
        image = *(const char **)word[0] = is(call, "LibraryLoadData") ? image : read_file(image);
        with_log(load_everywhere(image), word[4], (int *)word[2], (void *)word[3]);
        call->result = image ? 0 : 301;
    } else if (is(call, "LibraryGetKernelCount")) {
        *(unsigned *)word[0] = !use_library(image, NULL);
    } else if (is(call, "LibraryGetKernel") || is(call, "LibraryGetModule")) {
        call->result = use_library(image, is(call, "LibraryGetKernel") ? (char *)word[2] : NULL);
    } else if (is(call, "LinkCreate")) {
        *(const char **)word[3] = "a link";
    } else if (is(call, "LinkAddData") || is(call, "LinkAddFile")) {
        image = is(call, "LinkAddData") ? (char *)word[2] : read_file((char *)word[2]);
        is_linking = true;
        bool is_cubin = (int)word[1] == 0 && is(call, "LinkAddData");
        call->result = is_cubin && is_too_new_to_link(image, word[3]) ? 209 : load(image, gpu(0));
        is_linking = false;
    } else if (is(call, "LinkComplete")) {
        *(const char **)word[1] = "\177ELF of the driver's linker";
    } else {
        return false;
    }
    return true;
}

bool fake_hook(struct fake_call *call)
{
    if (is(call, "RegisterFatBinary")) {
        pthread_mutex_lock(&runtime_lock);
        registered[registered_count] = (struct registered){.wrapper = (char *)call->words[0]};
        call->result = -++registered_count; /* the fakes take a positive result for an error */
        pthread_mutex_unlock(&runtime_lock);
        if (setting("STRICT_BUSY", 0) && registered_count > 1)
            launch();
    } else if (is(call, "UnregisterFatBinary")) {
        pthread_mutex_lock(&runtime_lock);
        registered[-(long)call->words[0] - 1].wrapper = NULL;
        pthread_mutex_unlock(&runtime_lock);
    } else if (call->major && is(call, "LaunchKernel")) {
        call->result = launch();
    } else {
        return answer_about_devices(call) || answer_about_loading(call);
    }
    return true;
}
