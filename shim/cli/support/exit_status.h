/* Beside EXIT_SUCCESS. docs/command.md says when each is given. */
#pragma once

enum { EXIT_NOT_ALL_THERE = 1, EXIT_TROUBLE = 2, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };
