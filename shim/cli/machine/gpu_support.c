#include "cli/machine/gpu_support.h"

#include "base/settings.h"

#include <limits.h>
#include <stdlib.h>

/* Each with the first release whose ptxas takes it. A test compares this with several of those. */
static const struct {
    int gpu, first;
} known_gpus[] = {{35, 0},      {37, 0},      {50, 0},      {52, 0},      {60, 0},
                  {61, 0},      {70, 0},      {75, 0},      {80, 11000},  {86, 11010},
                  {87, 11040},  {88, 13000},  {89, 11080},  {90, 11080},  {100, 12080},
                  {101, 12080}, {103, 12090}, {107, 13040}, {110, 13000}, {120, 12080},
                  {121, 12090}};
enum { KNOWN_GPUS = sizeof known_gpus / sizeof *known_gpus };

/* Kepler is below the first of these. Maxwell, Pascal and Volta are below the second. */
enum { FIRST_MAXWELL = 50, FIRST_TURING = 75 };

/* CUDA 13 renamed this GPU to sm_110. */
enum { OLD_NAME_OF_THOR = 101 };

/* The numbers are not in the order of time: sm_88 came after sm_121. So a GPU that the table lacks
 * is later than every release that is known, unless it is one of the old Jetsons. */
int first_release_for(int gpu)
{
    for (size_t at = 0; at < KNOWN_GPUS; at++)
        if (known_gpus[at].gpu == gpu)
            return known_gpus[at].first;
    return gpu < FIRST_TURING ? 0 : release_of_branch(LONG_MAX) + 10;
}

int last_toolkit_for(int gpu)
{
    return gpu < 35                                        ? 10020
           : gpu < FIRST_MAXWELL                           ? 11080
           : gpu < FIRST_TURING || gpu == OLD_NAME_OF_THOR ? 12090
                                                           : NO_MAX_VERSION;
}

int last_driver_for(int gpu)
{
    if (gpu == OLD_NAME_OF_THOR)
        return last_toolkit_for(gpu);
    return gpu < FIRST_MAXWELL ? 11040 : gpu < FIRST_TURING ? 13000 : NO_MAX_VERSION;
}

bool driver_runs_gpu(int driver, int gpu)
{
    return first_release_for(gpu) <= driver && driver <= last_driver_for(gpu);
}

size_t gpus_of_driver(int driver, int gpus[MAX_GPUS])
{
    size_t count = 0;
    for (size_t at = 0; at < KNOWN_GPUS; at++)
        if (driver_runs_gpu(driver, known_gpus[at].gpu))
            gpus[count++] = known_gpus[at].gpu;
    return count;
}

/* From the release notes of the toolkit. For N.0 it is the number that every N.x runtime needs.
 * From 13.4 a toolkit comes with no driver, so those have only their branch. */
static const struct {
    int release;
    const char *number;
} drivers[] = {
    {11000, "450.80.02"}, {11010, "455.23"},    {11020, "460.27.03"}, {11030, "465.19.01"},
    {11040, "470.42.01"}, {11050, "495.29.05"}, {11060, "510.39.01"}, {11070, "515.43.04"},
    {11080, "520.61.05"}, {12000, "525.60.13"}, {12010, "530.30.02"}, {12020, "535.54.03"},
    {12030, "545.23.06"}, {12040, "550.54.14"}, {12050, "555.42.02"}, {12060, "560.28.03"},
    {12070, "565.57.01"}, {12080, "570.26"},    {12090, "575.51.03"}, {13000, "580.65.06"},
    {13010, "590.44.01"}, {13020, "595.45.04"}, {13030, "610.43.02"}, {13040, "615"},
    {13050, "620"}};
enum { DRIVERS = sizeof drivers / sizeof *drivers };

const char *driver_number(int release)
{
    for (size_t at = 0; at < DRIVERS; at++)
        if (drivers[at].release == release)
            return drivers[at].number;
    return NULL;
}

int release_of_branch(long branch)
{
    int release = 0;
    for (size_t at = 0; at < DRIVERS && strtol(drivers[at].number, NULL, 10) <= branch; at++)
        release = drivers[at].release;
    return release;
}
