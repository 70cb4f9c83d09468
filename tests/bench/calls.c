/* calls driver|runtime|start COUNT: calls one cheap function that many times. */
#include "../uses/common.h"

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
    else
        cudaGetDeviceCount(&answer);
    return 0;
}
