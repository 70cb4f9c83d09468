#include "find/hwcaps.h"

#include <gnu/libc-version.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static long glibc_minor(void)
{
    return strtol(gnu_get_libc_version() + strlen("2."), NULL, 10);
}

#ifdef __x86_64__
#include <cpuid.h>

/* The first LEVELS exist since glibc 2.33. The others nest, and ended with 2.36. "x86_64" is there
 * twice: as the platform of a processor that is no "haswell", and as a capability of all. */
enum { LEVELS = 3, HASWELL = 4, OTHER_PLATFORM, AVX512_1 };
static const char subdirectories[][24] = {"glibc-hwcaps/x86-64-v4",
                                          "glibc-hwcaps/x86-64-v3",
                                          "glibc-hwcaps/x86-64-v2",
                                          "tls",
                                          "haswell",
                                          "x86_64",
                                          "avx512_1",
                                          "x86_64"};

/* From <sys/platform/x86.h>, which an older glibc lacks: four words of CPUID, then the same with
 * only the features that glibc uses, which GLIBC_TUNABLES can turn off. */
const unsigned *__x86_get_cpuid_feature_leaf(unsigned index) __attribute__((weak));

static bool has_features(unsigned leaf, unsigned wanted)
{
    enum { EBX = 1, ECX = 2 };
    unsigned words[4] = {0};
    if (__x86_get_cpuid_feature_leaf)
        memcpy(words, __x86_get_cpuid_feature_leaf(leaf == 1 ? 0 : leaf == 7 ? 1 : 2) + 4, 16);
    else if ((unsigned)__get_cpuid_max(leaf & 0x80000000, NULL) >= leaf)
        __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3]);
    return (words[leaf == 7 ? EBX : ECX] & wanted) == wanted;
}

/* The levels of the x86-64 psABI. */
static int processor_level(void)
{
    if (!has_features(1,
                      bit_SSE3 | bit_SSSE3 | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT))
        return 1;
    if (!has_features(1, bit_FMA | bit_MOVBE | bit_AVX | bit_F16C) ||
        !has_features(7, bit_BMI | bit_AVX2 | bit_BMI2) || !has_features(0x80000001, bit_LZCNT))
        return 2;
    return has_features(7, bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL)
               ? 4
               : 3;
}

const char *hwcaps_platform(void)
{
    unsigned vendor = 0;
    __get_cpuid_max(0, &vendor);
    bool is_haswell = vendor == signature_INTEL_ebx && glibc_minor() >= 26 && processor_level() > 2;
    return is_haswell ? "haswell" : "x86_64";
}

static bool suits_processor(size_t index)
{
    enum { HWCAP_AVX512_1 = 4 };
    if (index < LEVELS)
        return processor_level() >= 4 - (int)index;
    if (index == HASWELL || index == OTHER_PLATFORM)
        return strcmp(subdirectories[index], hwcaps_platform()) == 0;
    return index != AVX512_1 || (glibc_minor() >= 26 && getauxval(AT_HWCAP) & HWCAP_AVX512_1);
}
#else
enum { LEVELS = 0 };
static const char subdirectories[][8] = {"tls", "aarch64", "atomics"};

const char *hwcaps_platform(void)
{
    return "aarch64";
}

static bool suits_processor(size_t index)
{
    enum { HWCAP_LSE_ATOMICS = 1 << 8 };
    return strcmp(subdirectories[index], "atomics") != 0 ||
           (glibc_minor() >= 28 && getauxval(AT_HWCAP) & HWCAP_LSE_ATOMICS);
}
#endif

enum { SUBDIRECTORIES = sizeof subdirectories / sizeof *subdirectories };

struct directory_walk {
    const char *name;
    bool (*visit)(const char *path, void *context);
    void *context;
    char path[PATH_MAX + sizeof subdirectories];
};

/* The directory is the path up to `end`, and may hold the subdirectories from `next` on. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool walk_directory(struct directory_walk *walk, char *end, size_t next)
{
    *end++ = '/';
    for (; next < SUBDIRECTORIES; next++) {
        char *inner_end = stpcpy(end, subdirectories[next]);
        bool is_level = (int)next < LEVELS;
        if (access(walk->path, F_OK) == 0 && suits_processor(next) &&
            (is_level ? glibc_minor() >= 33 : glibc_minor() <= 36) &&
            walk_directory(walk, inner_end, is_level ? SUBDIRECTORIES : next + 1))
            return true;
    }
    memcpy(end, walk->name, strlen(walk->name) + 1);
    return walk->visit(walk->path, walk->context);
}

bool hwcaps_each(const char *directory, const char *name,
                 bool (*visit)(const char *path, void *context), void *context)
{
    if (strlen(directory) + strlen(name) + sizeof "/" > PATH_MAX)
        return false;
    struct directory_walk walk; /* the path is too large to clear for each directory */
    walk.name = name;
    walk.visit = visit;
    walk.context = context;
    return walk_directory(&walk, stpcpy(walk.path, directory), 0);
}
