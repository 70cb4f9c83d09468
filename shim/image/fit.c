#include "image/fit.h"

enum {
    FIRST_ZSTD_DRIVER = 12040,
    FIRST_GROUP_DRIVER = 13020, /* 13.0 finds no code in a group, and 13.2 loads it */
    MAJORS_AHEAD_OF_PTX = 4,
    /* CUDA 12.6 brought no new PTX, so the rest of that major is one behind. */
    FIRST_LAGGING_DRIVER = 12060,
};

int ptx_version_of_driver(int driver)
{
    bool lags = driver / 1000 == FIRST_LAGGING_DRIVER / 1000 && driver >= FIRST_LAGGING_DRIVER;
    return (driver / 1000 - MAJORS_AHEAD_OF_PTX) * 10 + driver % 1000 / 10 - lags;
}

int driver_of_ptx_version(int ptx_version)
{
    int driver = (ptx_version / 10 + MAJORS_AHEAD_OF_PTX) * 1000 + ptx_version % 10 * 10;
    return ptx_version_of_driver(driver) < ptx_version ? driver + 10 : driver;
}

bool code_suits_gpu(const struct code *code, int gpu)
{
    struct architecture built = code->architecture;
    if (code->kind != CODE_PTX && code->kind != CODE_CUBIN)
        return false;
    if (built.suffix == 'a')
        return built.number == gpu;
    /* Driver 575 refuses 100f code on sm_101, and 101f on sm_103. CUDA 13 renamed it to sm_110. */
    if (built.suffix == 'f' && (built.number == 101) != (gpu == 101))
        return false;
    bool is_portable = code->kind == CODE_PTX && !built.suffix;
    return built.number <= gpu && (is_portable || built.number / 10 == gpu / 10);
}

bool gpu_is_tegra(int gpu)
{
    return gpu == 53 || gpu == 62 || gpu == 72 || gpu == 87 || gpu == 101 || gpu == 110;
}

bool code_is_readable(const struct code *code, int driver)
{
    return (code->compression != COMPRESSION_ZSTD || driver >= FIRST_ZSTD_DRIVER) &&
           (!code->is_grouped || driver >= FIRST_GROUP_DRIVER);
}

enum fit code_fit(const struct code *code, int driver)
{
    if (code->ptx_version > ptx_version_of_driver(driver))
        return FIT_NEWER_PTX;
    return code_is_readable(code, driver) ? FIT_USABLE : FIT_COMPRESSION;
}

struct best_code {
    int gpu, driver;
    bool only_ptx, has_code, has_other_kinds;
    struct code code;
};

/* Machine code before PTX, then the latest architecture, then one with a suffix. */
static int preference(const struct code *code)
{
    struct architecture built = code->architecture;
    return (code->kind == CODE_CUBIN) << 20 | built.number << 2 | (built.suffix == 'a') << 1 |
           (built.suffix == 'f');
}

static bool consider(const struct code *code, void *context)
{
    struct best_code *best = context;
    best->has_other_kinds |= code->kind != CODE_PTX && code->kind != CODE_CUBIN;
    if (!code_suits_gpu(code, best->gpu) || (best->only_ptx && code->kind != CODE_PTX))
        return false;
    int rank = preference(code), to_beat = best->has_code ? preference(&best->code) : -1;
    if (rank > to_beat ||
        (rank == to_beat && code_fit(code, best->driver) < code_fit(&best->code, best->driver)))
        best->code = *code;
    best->has_code = true;
    return false;
}

enum fit fatbin_fit(struct fatbin fatbin, int gpu, int driver, bool only_ptx, struct code *chosen)
{
    struct best_code best = {.gpu = gpu, .driver = driver, .only_ptx = only_ptx};
    fatbin_each_code(fatbin, consider, &best);
    if (!best.has_code)
        return best.has_other_kinds ? FIT_UNKNOWN : FIT_NO_CODE;
    *chosen = best.code;
    return code_fit(chosen, driver);
}
