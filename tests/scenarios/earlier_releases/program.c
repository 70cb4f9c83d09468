/* Uses every function of the first release's cudashim.h, and calls the driver and the runtime. */
#include <cudashim.h>
#include <stdio.h>

int cuInit(unsigned flags);
int cuGreenCtxDestroy(void *context);
int cudaFree(void *memory);
int cudaGetLastError(void);

int main(void)
{
    const int driver = CUDASHIM_LIBRARY_DRIVER;
    printf("driver %d in %s, problem %d\n", cudashim_library_version(driver),
           cudashim_library_path(driver), cudashim_library_problem(driver) != NULL);
    printf("cuInit gave %d\n", cuInit(0));
    printf("cuGreenCtxDestroy gave %d: available %d, since %d\n", cuGreenCtxDestroy(NULL),
           cudashim_available("cuGreenCtxDestroy"), cudashim_since("cuGreenCtxDestroy"));
#if MAJOR
    printf("cudaFree gave %d: since %d\n", cudaFree(NULL), cudashim_since("cudaFree"));
    printf("last error %d\n", cudaGetLastError());
#endif
    printf("routes %d %d\n", cudashim_route_of("cuInit") == CUDASHIM_ROUTE_FORWARDED,
           cudashim_route_of("cuGreenCtxDestroy") == CUDASHIM_ROUTE_STUB);
    return 0;
}
