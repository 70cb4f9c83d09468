/* Real drivers and runtimes, told from their files alone: none of their code runs. */
#pragma once

#include "cli/machine/elf_file.h"

/* Whether calls of that table could be forwarded to the file, which may be NULL. */
bool is_real_library(struct elf_file *file, enum table table);

/* By its exports, so a release that added none reads as the one before. */
int real_library_release(struct elf_file *file, enum table table);

/* Those that the shim's own search would meet on this machine, best first. */
const struct list *installed_libraries_of(enum table table);

/* What matches a pattern among the parts that `cudashim install` has fetched, best first. */
struct list paths_in_stores(const char *pattern);
bool is_in_store(const char *library);

/* Whether the path leads to a library that `cudashim install SONAME` has fetched, and that `run`
 * supplies where the loader finds no copy. */
bool is_installed_library(const char *path);
