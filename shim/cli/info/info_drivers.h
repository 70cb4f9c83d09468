/* The part of `info` that tries every driver of the machine, each in a child process. */
#pragma once

void print_drivers(void);

/* Adds fields to the open object. */
void print_json_drivers(void);
