#pragma once

/* `libraries` is the path from the command's directory to the one with libcudashim.so.1. */
int run_command(int count, char **arguments, const char *libraries);
int env_command(int count, char **arguments, const char *libraries);
