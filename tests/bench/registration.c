/* registration COUNT [unregister]: registers that many images, as a large library does at start. */
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_IMAGES = 100000 };

void **__cudaRegisterFatBinary(void *wrapper);  // NOLINT(bugprone-reserved-identifier)
void __cudaRegisterFatBinaryEnd(void **handle); // NOLINT(bugprone-reserved-identifier)
void __cudaUnregisterFatBinary(void **handle);  // NOLINT(bugprone-reserved-identifier)

int main(int count, char **arguments)
{
    static const uint64_t empty_fatbin[] = {0x100001ba55ed50, 0};
    static struct {
        uint32_t magic, version;
        const void *fatbin, *inputs;
    } wrappers[MAX_IMAGES];
    static void **handles[MAX_IMAGES];
    long images = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    if (images > MAX_IMAGES)
        return EXIT_FAILURE;
    for (long at = 0; at < images; at++) {
        wrappers[at].magic = 0x466243b1;
        wrappers[at].version = 1;
        wrappers[at].fatbin = empty_fatbin;
        handles[at] = __cudaRegisterFatBinary(&wrappers[at]);
        __cudaRegisterFatBinaryEnd(handles[at]);
    }
    while (count > 2 && images--)
        __cudaUnregisterFatBinary(handles[images]);
    _exit(EXIT_SUCCESS);
}
