#include "entries/sanitizers.h"

void __msan_scoped_disable_interceptor_checks(void) __attribute__((weak));
void __msan_scoped_enable_interceptor_checks(void) __attribute__((weak));

void sanitizer_checks_pause(void)
{
    if (__msan_scoped_disable_interceptor_checks)
        __msan_scoped_disable_interceptor_checks();
}

void sanitizer_checks_resume(void)
{
    if (__msan_scoped_enable_interceptor_checks)
        __msan_scoped_enable_interceptor_checks();
}

/* AddressSanitizer exits unless it is the first library, lest another take its calls of libc. The
 * shim defines none of those. A program's own options, and ASAN_OPTIONS, still win. */
__attribute__((visibility("default"), no_sanitize("address"))) const char *
__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}
