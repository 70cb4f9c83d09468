/* The C strings among an ELF file's constants. A file can be larger than the memory that the
 * command should use, so it is read in pieces. */
#pragma once

#include "cli/machine/elf_file.h"

struct file_span {
    off_t start, end;
};

/* Where the file has its constants: .rodata, or with no section headers, anywhere. */
struct file_span constants_of(const struct elf_file *file);

/* The offset of a late occurrence of the text, or -1. The search starts at the end, where a linker
 * puts what it takes from libraries. */
off_t find_text(const struct elf_file *file, struct file_span extent, const char *text);

/* The same, for a text with which its string ends. */
off_t find_string(const struct elf_file *file, struct file_span extent, const char *text);

/* Visits each occurrence, with at least 128 bytes of what follows it. It is whole if it starts a
 * word and its string ends within those. */
void each_occurrence(const struct elf_file *file, struct file_span extent, const char *text,
                     void (*visit)(const char *found, bool is_whole, void *context), void *context);

/* Up to 128 bytes of the string at an offset. */
const char *text_at(const struct elf_file *file, off_t offset);

/* Sets is_named[function] for each CUDA function whose name is a string there. */
void find_function_names(const struct elf_file *file, struct file_span extent,
                         bool is_named[FUNCTION_COUNT]);
