/* Libraries that the repair of kernels borrows for a moment: libzstd, liblz4 and nvJitLink. */
#pragma once

/* The path of the first copy that exports `symbol`, or NULL. The answer lasts as long as the
 * process. Where `variable` names one that is set, only its paths are tried, and each fault in them
 * gets a warning. */
const char *companion_find(const char *soname, const char *symbol, const char *variable);

/* NULL if `path` is, or if the loader refuses the file. */
void *companion_open(const char *path);

/* Does not wait for the loader, as dlsym would. */
void *companion_function(void *handle, const char *name);

/* Left open, the copy would also serve whatever asks for its SONAME later. */
void companion_close(void *handle);

/* Leaves it open all the same, so that the three above never need the loader. For a constructor. */
void companion_keep(const char *path);
