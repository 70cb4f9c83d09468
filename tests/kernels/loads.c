/* Loads images in each way that CUDA has, as its command line says, and prints each status.
 *
 *   context                        makes one, and from then on runs each image's kernel "answer"
 *   option=NAME:VALUE              takes the place of the limit of 40 registers, as numbers
 *   module=FILE  module-ex=FILE  module-file=FILE  fatbinary=FILE  looked-up=FILE
 *   library=FILE[,INPUT...]  library-file=FILE  library-unused=FILE  kernel  unload
 *   runtime-library=FILE  runtime-library-file=FILE  runtime-unload
 *   link=FILE,...  link-files=FILE,...  link-freed=FILE,... (frees its options once it can)
 *   register=FILE[,INPUT...]  launch  launch-by-dlsym=SONAME  last-error  unregister  race
 *   open=LIBRARY
 *   seccomp                        from then on, process_vm_readv kills the process
 *   heap                           prints the growth since the last time, in 100 KB
 *
 * An image is read-only, and ends where readable memory does. */
#include "../uses/common.h"

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

enum { PAGE = 65536, MAX_FILE = 1 << 21, MAX_INPUTS = 8, RACERS = 16 };

void **__cudaRegisterFatBinary(void *wrapper); // NOLINT(bugprone-reserved-identifier)
void __cudaUnregisterFatBinary(void **handle); // NOLINT(bugprone-reserved-identifier)

static bool runs;
static char error_log[400];
static CUjit_option options[] = {CU_JIT_MAX_REGISTERS, CU_JIT_ERROR_LOG_BUFFER,
                                 CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
static void *values[3], *first_value = (void *)40;
static size_t image_size;
static _Alignas(PAGE) char arena[32 << 20];

static char *read_image(const char *path)
{
    static char bytes[MAX_FILE], *next = arena;
    FILE *file = fopen(path, "r");
    CHECK(!file);
    image_size = fread(bytes, 1, sizeof bytes - 1, file);
    fclose(file);
    if (strstr(path, ".ptx"))
        bytes[image_size++] = 0;
    size_t padded = (image_size + 7) / 8 * 8, pages = (padded / PAGE + 1) * PAGE;
    CHECK(next + pages + PAGE > arena + sizeof arena);
    char *image = memcpy(next + pages - padded, bytes, image_size);
    CHECK(mprotect(next, pages, PROT_READ) || mprotect(next + pages, PAGE, PROT_NONE));
    next += pages + PAGE;
    return image;
}

static void **fresh_values(void)
{
    values[0] = first_value;
    values[1] = error_log;
    values[2] = (void *)sizeof error_log;
    *error_log = 0;
    return values;
}

static int run_kernel(CUfunction function)
{
    CUdeviceptr address;
    int answer = 0;
    CHECK(cuMemAlloc(&address, sizeof answer));
    unsigned threads = options[0] == CU_JIT_THREADS_PER_BLOCK ? (uintptr_t)first_value : 1;
    CHECK(cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, NULL, (void *[]){&address}, NULL));
    CHECK(cuMemcpyDtoH(&answer, address, sizeof answer));
    printf("the kernel gives %d\n", answer);
    return cuMemFree(address);
}

static int use_module(int status, const CUmodule *module)
{
    CUfunction function;
    if (status || !runs)
        return status;
    CHECK(cuModuleGetFunction(&function, *module, "answer"));
    return run_kernel(function);
}

/* The page goes, so that any later use of the options is a crash. */
static CUresult create_link_and_free_options(CUlinkState *state)
{
    struct {
        CUjit_option name;
        void *value;
    } *option = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    option->name = options[0];
    option->value = first_value;
    CUresult status = cuLinkCreate(1, &option->name, &option->value, state);
    CHECK(mprotect(option, PAGE, PROT_NONE));
    return status;
}

static int link_all(char *paths, bool by_file, bool frees_options)
{
    CUlinkState state;
    CUmodule module;
    void *cubin;
    CUresult created = frees_options ? create_link_and_free_options(&state)
                                     : cuLinkCreate(3, options, fresh_values(), &state);
    int status = (int)created;
    for (char *path; !status && (path = strsep(&paths, ","));) {
        CUjitInputType type = strstr(path, ".ptx")      ? CU_JIT_INPUT_PTX
                              : strstr(path, ".cubin")  ? CU_JIT_INPUT_CUBIN
                              : strstr(path, ".fatbin") ? CU_JIT_INPUT_FATBINARY
                                                        : CU_JIT_INPUT_LIBRARY;
        char *image = by_file ? NULL : read_image(path);
        status = by_file ? cuLinkAddFile(state, type, path, 0, NULL, NULL)
                         : cuLinkAddData(state, type, image, image_size, path, 0, NULL, NULL);
    }
    if (!status && !(status = cuLinkComplete(state, &cubin, &(size_t){0})))
        status = use_module(cuModuleLoadData(&module, cubin), &module);
    CHECK(cuLinkDestroy(state));
    return status;
}

static void *wrap(char *paths)
{
    static struct wrapper {
        uint32_t magic, version;
        const void *fatbin, **inputs, *list[MAX_INPUTS];
    } wrappers[256], *next = wrappers;
    *next = (struct wrapper){0x466243b1, 1, read_image(strsep(&paths, ",")), NULL, {0}};
    if (paths) {
        next->version = 2;
        next->inputs = next->list;
    }
    for (int at = 0; paths && *paths; at++)
        next->list[at] = read_image(strsep(&paths, ","));
    return next++;
}

static void *launch(void *status)
{
    *(int *)status = cudaLaunchKernel(NULL, (dim3){1, 1, 1}, (dim3){1, 1, 1}, NULL, 0, NULL);
    return NULL;
}

static int launch_by_dlsym(const char *soname)
{
    __typeof__(cudaLaunchKernel) *own = dlsym(dlopen(soname, RTLD_NOW), "cudaLaunchKernel");
    return own(NULL, (dim3){1, 1, 1}, (dim3){1, 1, 1}, NULL, 0, NULL);
}

static int race(void)
{
    pthread_t threads[RACERS];
    int statuses[RACERS], worst = 0;
    for (int at = 0; at < RACERS; at++)
        CHECK(pthread_create(&threads[at], NULL, launch, &statuses[at]));
    for (int at = 0; at < RACERS; at++) {
        CHECK(pthread_join(threads[at], NULL));
        worst = statuses[at] ? statuses[at] : worst;
    }
    return worst;
}

static int heap_growth(void)
{
    static size_t before;
    struct mallinfo2 heap = mallinfo2();
    size_t now = heap.uordblks + heap.hblkhd;
    long growth = before ? (long)(now - before) / 100000 : 0;
    before = now;
    return (int)growth;
}

static int forbid_process_vm_readv(void)
{
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_process_vm_readv, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, filter});
}

#define IS(name) (strcmp(step, name) == 0)

#if CUDA_VERSION >= 12000
static int library_step(const char *step, char *file)
{
    static CUlibrary library;
    CUkernel kernel;
    int status;
    if (IS("unload"))
        return cuLibraryUnload(library);
    if (IS("runtime-unload"))
        return cudaLibraryUnload(library);
    if (IS("kernel"))
        return cuLibraryGetKernel(&kernel, library, "answer");
    void *image = strstr(step, "-file") ? NULL : strchr(file, ',') ? wrap(file) : read_image(file);
    CUlibraryOption preserved = CU_LIBRARY_BINARY_IS_PRESERVED;
    if (IS("library") || IS("library-unused"))
        status = cuLibraryLoadData(&library, image, options, fresh_values(), 3, &preserved,
                                   (void *[]){(void *)1}, 1);
    else if (IS("library-file"))
        status = cuLibraryLoadFromFile(&library, file, NULL, NULL, 0, NULL, NULL, 0);
    else if (IS("runtime-library"))
        status = cudaLibraryLoadData(&library, image, NULL, NULL, 0, NULL, NULL, 0);
    else if (IS("runtime-library-file"))
        status = cudaLibraryLoadFromFile(&library, file, NULL, NULL, 0, NULL, NULL, 0);
    else
        return -1;
    if (status || IS("library-unused") || (status = cuLibraryGetKernel(&kernel, library, "answer")))
        return status;
    return runs ? run_kernel((CUfunction)kernel) : 0;
}
#endif

static int take_step(const char *step, char *file)
{
    static void **handles[256];
    static int registered;
    CUmodule module;
    int status = 0;
    if (IS("context")) {
        runs = true;
        return cudaFree(NULL);
    }
    if (IS("module"))
        return use_module(cuModuleLoadData(&module, read_image(file)), &module);
    if (IS("module-ex"))
        return use_module(cuModuleLoadDataEx(&module, read_image(file), 3, options, fresh_values()),
                          &module);
    if (IS("module-file"))
        return use_module(cuModuleLoad(&module, file), &module);
    if (IS("fatbinary"))
        return use_module(cuModuleLoadFatBinary(&module, read_image(file)), &module);
    if (IS("link") || IS("link-files") || IS("link-freed"))
        return link_all(file, IS("link-files"), IS("link-freed"));
    if (IS("option")) {
        options[0] = strtol(file, &file, 0);
        first_value = (void *)strtol(file + 1, NULL, 0);
        return 0;
    }
    if (IS("open"))
        return !dlopen(file, RTLD_NOW);
    if (IS("seccomp"))
        return forbid_process_vm_readv();
    if (IS("register"))
        return !(handles[registered++] = __cudaRegisterFatBinary(wrap(file)));
    if (IS("unregister"))
        __cudaUnregisterFatBinary(handles[--registered]);
    else if (IS("launch"))
        launch(&status);
    else if (IS("launch-by-dlsym"))
        status = launch_by_dlsym(file);
    else if (IS("last-error"))
        status = cudaGetLastError();
    else if (IS("race"))
        status = race();
    else if (IS("heap"))
        status = heap_growth();
#if CUDA_VERSION >= 12000
    else if (IS("looked-up")) {
        CUresult (*load)(CUmodule *, const void *);
        CHECK(cuGetProcAddress("cuModuleLoadData", (void **)&load, 11000, 0, NULL));
        status = use_module(load(&module, read_image(file)), &module);
    } else
        status = library_step(step, file);
#else
    else
        status = -1;
#endif
    return status;
}

int main(int count, char **arguments)
{
    for (int at = 1; at < count; at++) {
        char *file = arguments[at], *step = strsep(&file, "=");
        *error_log = 0;
        printf("%s: %d\n", step, take_step(step, file));
        if (*error_log)
            printf("log: %.*s\n", (int)strcspn(error_log, "\n"), error_log);
    }
    /* The leak sanitizer reads all of it. */
    return mprotect(arena, sizeof arena, PROT_READ);
}
