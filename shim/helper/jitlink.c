/* cudashim-jitlink LIBRARY RELEASE OUTPUT FLAG...: links the inputs of the request on its standard
 * input. nvJitLink is a library, and survives neither exit nor fork, so it gets this process. */
#include "base/request.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LIBRARY = 1, RELEASE, OUTPUT, FIRST_FLAG };

typedef int create_type(void **handle, uint32_t count, char **flags);
typedef int add_type(void *handle, int kind, const void *bytes, size_t size, const char *name);
typedef int complete_type(void *handle);
typedef int get_type(void *handle, void *result);

static void *library, *handle;
static const char *release;

/* _exit skips nvJitLink's 3,500 destructors. */
_Noreturn static void fail(const char *complaint)
{
    fprintf(stderr, "%s\n", complaint);
    _exit(EXIT_FAILURE);
}

static void *function(const char *name)
{
    char symbol[100];
    snprintf(symbol, sizeof symbol, "__nvJitLink%s_%s", name, release);
    void *address = dlsym(library, symbol);
    if (!address)
        fail(dlerror());
    return address;
}

/* Gives the result of a pair of functions, such as GetErrorLogSize and GetErrorLog, or NULL. */
static char *get(const char *size_name, const char *name, size_t *size)
{
    char *bytes = ((get_type *)function(size_name))(handle, size) ? NULL : calloc(*size + 1, 1);
    if (bytes && ((get_type *)function(name))(handle, bytes) == 0)
        return bytes;
    free(bytes);
    return NULL;
}

static void require(int status)
{
    const char *log = status && handle ? get("GetErrorLogSize", "GetErrorLog", &(size_t){0}) : NULL;
    if (status)
        fail(log && *log ? log : "it refuses an option or an input");
}

int main(int count, char **arguments)
{
    struct {
        size_t size;
        const unsigned char *bytes;
    } request = {.size = lseek(STDIN_FILENO, 0, SEEK_END)};
    request.bytes = mmap(NULL, request.size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
    if (count < FIRST_FLAG || request.bytes == MAP_FAILED)
        fail("cudashim-jitlink is for the shim's own use");
    release = arguments[RELEASE];
    if (!(library = dlopen(arguments[LIBRARY], RTLD_NOW)))
        fail(dlerror());

    require(
        ((create_type *)function("Create"))(&handle, count - FIRST_FLAG, arguments + FIRST_FLAG));
    FOR_EACH_PART (part, request)
        if (part->kind > PART_FLAG)
            require(((add_type *)function("AddData"))(handle, (int)part->kind, part->bytes,
                                                      part->size + (part->kind == PART_PTX),
                                                      "image"));
    require(((complete_type *)function("Complete"))(handle));

    size_t size = 0;
    const char *cubin = get("GetLinkedCubinSize", "GetLinkedCubin", &size);
    FILE *output = cubin ? fopen(arguments[OUTPUT], "w") : NULL;
    if (!output || fwrite(cubin, 1, size, output) != size || fclose(output) != 0)
        fail("its result cannot be written");
    _exit(EXIT_SUCCESS);
}
