/* What `run` tells last-resort.so. */
#pragma once

/* The lib directories of the installed parts, best first, separated by colons. */
#define INSTALLED_VARIABLE "CUDASHIM_PRIVATE_INSTALLED"

/* An entry of LD_LIBRARY_PATH that only the first program is to have. */
#define FIRST_PROGRAM_VARIABLE "CUDASHIM_PRIVATE_FIRST_PROGRAM"
