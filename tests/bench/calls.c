/* calls driver|runtime|next|handle|start COUNT: calls one cheap function that many times. */
#include "../uses/common.h"

#include <dlfcn.h>

int main(int count, char **arguments)
{
    int answer = 0;
    CHECK(count != 3);
    long rounds = strtol(arguments[2], NULL, 10);
    if (arguments[1][0] == 'd')
        while (rounds--)
            cuDriverGetVersion(&answer);
    else if (arguments[1][0] == 'r')
        while (rounds--)
            cudaGetLastError();
    else if (arguments[1][0] == 'n')
        while (rounds--)
            (void)dlsym(RTLD_NEXT, "close");
    else if (arguments[1][0] == 'h')
        for (void *libc = dlopen("libc.so.6", RTLD_LAZY); rounds--;)
            (void)dlsym(libc, "cuserid");
    else
        cudaGetDeviceCount(&answer);
    return 0;
}
