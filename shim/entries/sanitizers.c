/* AddressSanitizer exits unless it is the first library, lest another take its calls of libc. The
 * shim defines none of those. A program's own options, and ASAN_OPTIONS, still win. */
__attribute__((visibility("default"), no_sanitize("address"))) const char *
__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}
