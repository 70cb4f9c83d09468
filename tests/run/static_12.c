/* Does with an image what a static runtime 12 or 13 does: it opens the driver by name, looks up all
 * that it needs, and loads the image as a library.
 *
 *   static_12 IMAGE [DRIVER]       prints the driver's real path, and the status of the kernel */
#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef int any_function(void *, const void *, const void *, long, long, long, long, long);

static void *driver;

static any_function *look_up(const char *name)
{
    int (*find)(const char *, void *, int, uint64_t, int *) =
        (int (*)(const char *, void *, int, uint64_t, int *))dlsym(driver, "cuGetProcAddress_v2");
    any_function *found = NULL;
    if (!find || find(name, (void *)&found, 12000, 0, &(int){0}) || !found)
        exit(printf("error 35: no %s\n", name) > 0);
    return found;
}

int main(int count, char **arguments)
{
    static _Alignas(8) char image[1 << 16];
    FILE *file = count > 1 ? fopen(arguments[1], "r") : NULL;
    if (!file || !fread(image, 1, sizeof image - 1, file) || fclose(file))
        abort();
    if (!(driver = dlopen(count > 2 ? arguments[2] : "libcuda.so.1", RTLD_NOW)))
        return puts("error 35: no driver") > 0;

    any_function *init = look_up("cuInit");
    void *library = NULL, *kernel = NULL;
    int status = init(NULL, NULL, NULL, 0, 0, 0, 0, 0);
    if (!status)
        status = look_up("cuLibraryLoadData")(&library, image, NULL, 0, 0, 0, 0, 0);
    if (!status)
        status = look_up("cuLibraryGetKernel")(&kernel, library, "answer", 0, 0, 0, 0, 0);
    Dl_info info;
    char path[PATH_MAX];
    printf("%s: %d\n",
           dladdr((void *)init, &info) && realpath(info.dli_fname, path) ? path : "none", status);
    return status != 0;
}
