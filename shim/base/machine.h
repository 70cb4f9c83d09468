/* What C needs to know of the architecture. Assembly includes this too. */
#pragma once

#if defined(__x86_64__) && defined(__LP64__)
#define ARCH_MACHINE EM_X86_64
#define ARCH_NAME "x86_64"
#define ARCH_FIRST_GLIBC "GLIBC_2.2.5"
#define ARCH_DLINFO_GLIBC "GLIBC_2.3.3"
#define ARCH_FXSTATAT_GLIBC "GLIBC_2.4"
#define ARCH_STAT_VERSION 1
#define ARCH_GOT_RELOCATION R_X86_64_GLOB_DAT
#define ARCH_POINTER_RELOCATION R_X86_64_64
#define ARCH_COPY_RELOCATION R_X86_64_COPY
/* The distances from an exported function to the next, and to its thunk. A landing pad takes four
 * bytes. */
#if defined(__CET__) && (__CET__ & 1)
#define ENTRY_SIZE 32
#define THUNK_OFFSET 10
#else
#define ENTRY_SIZE 16
#define THUNK_OFFSET 6
#endif

#elif defined(__aarch64__) && defined(__LP64__)
#define ARCH_MACHINE EM_AARCH64
#define ARCH_NAME "aarch64"
#define ARCH_FIRST_GLIBC "GLIBC_2.17"
#define ARCH_DLINFO_GLIBC "GLIBC_2.17"
#define ARCH_FXSTATAT_GLIBC "GLIBC_2.17"
#define ARCH_STAT_VERSION 0
#define ARCH_GOT_RELOCATION R_AARCH64_GLOB_DAT
#define ARCH_POINTER_RELOCATION R_AARCH64_ABS64
#define ARCH_COPY_RELOCATION R_AARCH64_COPY
#define ENTRY_SIZE 32
#ifdef __ARM_FEATURE_BTI_DEFAULT
#define THUNK_OFFSET 16
#else
#define THUNK_OFFSET 12
#endif

#else
#error "cudashim supports x86-64 and aarch64"
#endif

#define ARCH_TRIPLET ARCH_NAME "-linux-gnu"

/* The slots are filled in rounds of 16, so their array has room after the last. */
#define PADDING_SLOTS 15
