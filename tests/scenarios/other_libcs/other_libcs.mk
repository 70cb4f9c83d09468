# Programs for musl, an old glibc and 32 bits (Debian's libc6-i386), under `cudashim run`.
LARGE_SUITES += other_libcs
NEEDS_other_libcs += $(call fetched,musl glibc-2.17)
