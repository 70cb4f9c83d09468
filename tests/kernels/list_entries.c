/* Prints what the shim's reader finds in a fat binary. */
#include "base/mapped_file.h"
#include "image/fatbin.h"

#include <stdio.h>

static bool print(const struct code *code, void *context)
{
    (void)context;
    printf("%s sm_%d%.1s", code->kind == CODE_PTX ? "ptx" : "elf", code->architecture.number,
           (char[]){code->architecture.suffix, 0});
    if (code->kind == CODE_PTX)
        printf(" [%d,%d]", code->ptx_version / 10, code->ptx_version % 10);
    puts("");
    return false;
}

int main(int count, char **arguments)
{
    struct mapped_file file;
    struct fatbin fatbin;
    if (count != 2 || file_map(&file, arguments[1]) || !fatbin_open(&fatbin, file.bytes, file.size))
        return 1;
    return fatbin_each_code(fatbin, print, NULL);
}
