/* What C needs to know of the architecture. Assembly includes this too. */
#pragma once

#if defined(__x86_64__) && defined(__LP64__)
#define ARCH_MACHINE EM_X86_64
#define ARCH_NAME "x86_64"
#define ARCH_FIRST_GLIBC "GLIBC_2.2.5"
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
