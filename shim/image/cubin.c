#include "image/cubin.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum { MACHINE_CUDA = 190, FIRST_ABI_OF_CUDA_13 = 8 };

bool cubin_describe(struct code *code, const void *header)
{
    Elf64_Ehdr elf;
    memcpy(&elf, header, sizeof elf);
    if (memcmp(elf.e_ident, ELFMAG, SELFMAG) != 0 || elf.e_machine != MACHINE_CUDA)
        return false;
    unsigned flags = elf.e_flags >> (elf.e_ident[EI_ABIVERSION] >= FIRST_ABI_OF_CUDA_13 ? 8 : 0);
    *code = (struct code){.kind = CODE_CUBIN, .architecture.number = (int)(flags & 0xff)};
    return true;
}

int toolkit_release_in(const void *bytes, size_t size)
{
    static const char words[] = "compilation tools, release ";
    char number[8] = "", *rest;
    const char *found = memmem(bytes, size, words, strlen(words));
    if (found && (size_t)((const char *)bytes + size - found) >= strlen(words) + sizeof number)
        memcpy(number, found + strlen(words), sizeof number - 1);
    long major = strtol(number, &rest, 10);
    return *rest == '.' && major < 100 ? (int)(major * 1000 + strtol(rest + 1, NULL, 10) % 100 * 10)
                                       : 0;
}
