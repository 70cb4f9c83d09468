/* Libraries that the repair of kernels borrows for a moment: libzstd, liblz4 and nvJitLink. */
#pragma once

/* Opens the first copy that exports `symbol`, or gives NULL. Where `variable` names one that is
 * set, only its paths are tried, and each fault in them gets a warning. */
void *companion_open(const char *soname, const char *symbol, const char *variable);

/* Left open, the copy would also serve whatever asks for its SONAME later. */
void companion_close(void *handle);
