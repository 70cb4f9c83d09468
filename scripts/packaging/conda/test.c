/* Prints the first release of the major that was linked. */
#include <cudashim.h>
#include <stdio.h>

int main(void)
{
    printf("%d\n", cudashim_since("cudaFree"));
    return 0;
}
