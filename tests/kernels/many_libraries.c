/* many_libraries FILE COUNT: loads the PTX in FILE that many times, and prints the microseconds
 * that it then takes to unload them all, oldest first. */
#include "../bench/clock.h"
#include "../uses/common.h"

int main(int count, char **arguments)
{
    static char ptx[1 << 20];
    CHECK(count != 3);
    FILE *file = fopen(arguments[1], "r");
    CHECK(!file || !fread(ptx, 1, sizeof ptx - 1, file) || fclose(file));
    long loads = strtol(arguments[2], NULL, 10);
    CUlibrary *libraries = calloc(loads, sizeof(CUlibrary));
    CHECK(cuInit(0));
    for (long at = 0; at < loads; at++)
        CHECK(cuLibraryLoadData(&libraries[at], ptx, NULL, NULL, 0, NULL, NULL, 0));
    double start = now();
    for (long at = 0; at < loads; at++)
        CHECK(cuLibraryUnload(libraries[at]));
    printf("%.0f\n", (now() - start) / 1000);
    free(libraries);
    return 0;
}
