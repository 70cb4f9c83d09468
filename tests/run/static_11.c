/* Does with its images what a program with a static runtime 11 does. It is a plugin too.
 *
 * The wrappers lie in its data. It finds cuInit with dlsym, or by a lookup where the driver has
 * one. After that it loads each image by a path that no preload can see. With $BEFORE_LOOKUP it is
 * a runtime before 11.3, which knows no lookup.
 *
 *   static_11 IMAGE[,INPUT...]...       with inputs, the image is a linked one */
#include "../../shim/base/machine.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_IMAGES = 8, MAX_FILE = 1 << 16, MAGIC = 0x466243b1 };

struct wrapper {
    uint32_t magic, version;
    const void *fatbin, **inputs;
};

/* Not all zeros, so that they are in the file. */
static struct wrapper wrappers[MAX_IMAGES] = {{MAGIC, 1, NULL, NULL}};
static _Alignas(8) char images[MAX_IMAGES][MAX_FILE];
static int image_count;

static struct wrapper *wrap(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file || !fread(images[image_count], 1, MAX_FILE, file) || fclose(file))
        abort();
    wrappers[image_count] = (struct wrapper){MAGIC, 1, images[image_count], NULL};
    return &wrappers[image_count++];
}

static struct wrapper *wrap_list(char *paths)
{
    static const void *inputs[MAX_IMAGES];
    struct wrapper *wrapper = wrap(strsep(&paths, ","));
    for (int at = 0; paths; at++) {
        inputs[at] = wrap(strsep(&paths, ","))->fatbin;
        wrapper->version = 2;
        wrapper->inputs = inputs;
    }
    return wrapper;
}

int main(int count, char **arguments)
{
    struct wrapper *registered[MAX_IMAGES];
    for (int at = 1; at < count; at++)
        registered[at] = wrap_list(arguments[at]);

    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        return puts("error 35") > 0;
    int (*init)(unsigned) = (int (*)(unsigned))dlsym(driver, "cuInit");
    int (*look_up)(const char *, void *, int, uint64_t) =
        (int (*)(const char *, void *, int, uint64_t))dlsym(driver, "cuGetProcAddress");
    if (look_up && !getenv("BEFORE_LOOKUP"))
        look_up("cuInit", (void *)&init, 11000, 0);
    int status = init(0);

    void *(*of_glibc)(void *, const char *) =
        (void *(*)(void *, const char *))dlvsym(RTLD_DEFAULT, "dlsym", ARCH_FIRST_GLIBC);
    int (*load)(void **, const void *) =
        (int (*)(void **, const void *))of_glibc(driver, "cuModuleLoadFatBinary");
    for (int at = 1; at < count; at++)
        printf("launch: %d\n", status ? status : load(&(void *){NULL}, registered[at]));
    return 0;
}
