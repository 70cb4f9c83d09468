# Programs for musl, an old glibc and 32 bits (Debian's libc6-i386).
LARGE_SUITES += other_libcs
NEEDS_other_libcs += $(call fetched,musl glibc-2.17 glibc-2.28) $(NEEDS_kernels)
