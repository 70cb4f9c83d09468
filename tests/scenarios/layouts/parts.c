/* The pieces of a random layout, each chosen by a macro. A driver or runtime prints its own file.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#if defined DRIVER || defined RUNTIME
static int print_own_file(const char *label)
{
    Dl_info info;
    char *path = dladdr((void *)print_own_file, &info) ? realpath(info.dli_fname, NULL) : NULL;
    printf("%s %s\n", label, path);
    free(path);
    return 0;
}
#endif

#if defined DRIVER
int cuInit(void)
{
    return print_own_file("driver");
}
#elif defined RUNTIME
int cudaGetLastError(void)
{
    return 0;
}

/* As NVIDIA's does, it opens the driver by name. */
int cudaFree(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    print_own_file("runtime");
    return driver ? ((int (*)(void))dlsym(driver, "cuInit"))() : 35;
}
#elif defined USER
int cuInit(void), cudaFree(void);

int use(void)
{
    return (USER & 1 && cudaFree()) || (USER & 2 && cuInit());
}
#elif defined MAIN
/* Its argument, if it has one, is a plugin. */
int main(int count, char **arguments)
{
    void *scope = dlopen(count > 1 ? arguments[1] : NULL, RTLD_NOW);
    return !scope || ((int (*)(void))dlsym(scope, "use"))();
}
#endif
