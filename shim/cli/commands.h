/* The commands. Each takes its own name as arguments[0], and returns the exit status. */
#pragma once

int info_command(int count, char **arguments);
int check_command(int count, char **arguments);

/* `libraries` is the path from the command's directory to the one with libcudashim.so.1. */
int run_command(int count, char **arguments, const char *libraries);
int env_command(int count, char **arguments, const char *libraries);
