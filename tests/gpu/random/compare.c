/* compare IMAGE LIBRARY: runs the kernels k0, k1... of the image on the GPU, and the library's
 * functions of those names on the CPU. It prints each kernel that differs, then how many ran. */
#include "../../uses/common.h"

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

enum { THREADS = 256, WORDS = 6 * THREADS };

typedef void on_cpu(const uint64_t *in, uint64_t *out, unsigned uniform, int thread);

/* Mostly at or beside a power of two, where a sign or a carry changes. */
static uint64_t edge_value(unsigned short seed[3])
{
    static const int bits[] = {0, 1, 3, 7, 7, 8, 15, 15, 15, 16, 31, 31, 32, 63};
    uint64_t any = (uint64_t)jrand48(seed) << 32 ^ (uint32_t)jrand48(seed);
    uint64_t edge = (1ULL << bits[nrand48(seed) % (sizeof bits / sizeof *bits)]) -
                    (nrand48(seed) % 3 == 0);
    long kind = nrand48(seed) % 4;
    return kind == 0 ? any : kind == 1 ? -edge : edge;
}

int main(int count, char **arguments)
{
    static uint64_t in[WORDS], wanted[WORDS], got[WORDS];
    unsigned short seed[3] = {0};
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr device_in, device_out;
    CHECK(count != 3 || cudaFree(NULL));
    void *library = dlopen(arguments[2], RTLD_NOW);
    CHECK(!library);
    CHECK(cuModuleLoad(&module, arguments[1]));
    CHECK(cuMemAlloc(&device_in, sizeof in) || cuMemAlloc(&device_out, sizeof got));
    for (int at = 0; at < WORDS; at++)
        in[at] = edge_value(seed);
    CHECK(cuMemcpyHtoD(device_in, in, sizeof in));

    for (int number = 0;; number++) {
        char name[16];
        snprintf(name, sizeof name, "k%d", number);
        on_cpu *function = (on_cpu *)dlsym(library, name);
        if (!function)
            return printf("ran %d\n", number) < 0;
        unsigned uniform = edge_value(seed);
        for (int thread = 0; thread < THREADS; thread++)
            function(in, wanted, uniform, thread);
        CHECK(cuModuleGetFunction(&kernel, module, name));
        CHECK(cuLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, 0, NULL,
                             (void *[]){&device_in, &device_out, &uniform}, NULL));
        CHECK(cuMemcpyDtoH(got, device_out, sizeof got));
        if (memcmp(got, wanted, sizeof got) != 0)
            printf("wrong %s\n", name);
    }
}
