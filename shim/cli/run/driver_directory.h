/* Directories for the loader's path, in which libcuda.so.1 leads to one driver. Each function gives
 * NULL where it has none to offer. `libraries` is the directory with libcudashim.so.1. */
#pragma once

#include "cli/machine/drivers.h"

/* It has libcuda.so too. */
const char *private_directory_with_driver(const struct driver *driver);

/* The driver's own, unless that holds other libraries too. Then a private one, if it can be made.
 */
const char *directory_with_driver(const struct driver *driver);

/* `is_picked` says that the loader finds the driver's package by itself. */
const char *directory_with_front(const struct driver *driver, const char *libraries,
                                 bool is_picked);

const char *directory_with_stand_in(const struct driver *driver, const char *libraries);

/* Takes the installed driver that an outer `run` chose off the path, so that this one can choose.
 */
void withdraw_installed_driver(void);
