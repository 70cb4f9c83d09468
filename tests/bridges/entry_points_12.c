/* What the lookups of CUDA 12 give. */
#include "model.h"

#include <cudashim.h>
#include <dlfcn.h>

/* These are the names that a program calls if it is built with --default-stream per-thread. */
__typeof__(cudaGetDriverEntryPoint) cudaGetDriverEntryPoint_ptsz;
__typeof__(cudaGetDriverEntryPointByVersion) cudaGetDriverEntryPointByVersion_ptsz;

static const char *const lookups[] = {
    "cudaGetDriverEntryPoint", "cudaGetDriverEntryPoint_ptsz", "cudaGetDriverEntryPointByVersion",
    "cudaGetDriverEntryPointByVersion_ptsz", "cuGetProcAddress_v2"};

static void *look_up(int form, const char *name, unsigned long long flags)
{
    void *address = NULL;
    if (form == 0)
        ck_assert_works(cudaGetDriverEntryPoint(name, &address, flags, NULL));
    else if (form == 1)
        ck_assert_works(cudaGetDriverEntryPoint_ptsz(name, &address, flags, NULL));
    else if (form == 2)
        ck_assert_works(cudaGetDriverEntryPointByVersion(name, &address, 12000, flags, NULL));
    else if (form == 3)
        ck_assert_works(cudaGetDriverEntryPointByVersion_ptsz(name, &address, 12000, flags, NULL));
    else
        ck_assert_works(cuGetProcAddress_v2(name, &address, 12000, flags, NULL));
    return address;
}

static void *in_driver(const char *name)
{
    void *address = dlsym(dlopen(cudashim_library_path(0), RTLD_LAZY | RTLD_NOLOAD), name);
    ck_assert_ptr_nonnull(address);
    return address;
}

/* This driver lacks some capabilities, so cuDeviceGetAttribute is wrapped. */
TEST_LOOP(a_lookup_gives_the_wrapper_and_leaves_other_functions_alone, 5)
{
    model_start("12.5", "12.5", "bridge");
    void *real = in_driver("cuDeviceGetAttribute");
    fill_argument(lookups[_i], 1, 0, &real, sizeof real);
    ck_assert_ptr_eq(look_up(_i, "cuDeviceGetAttribute", 0), cuDeviceGetAttribute);
    real = in_driver("cuDeviceGetCount");
    ck_assert_ptr_eq(look_up(_i, "cuDeviceGetCount", 0), real);
}

/* With no lookup in the driver, the list answers. */
TEST_LOOP(the_default_stream_follows_the_callers_form_unless_a_flag_says, 4)
{
    model_start("11.2", "12.5", "emulate");
    void *legacy = in_driver("cuStreamQuery"), *per_thread = in_driver("cuStreamQuery_ptsz");
    ck_assert_ptr_eq(look_up(_i, "cuStreamQuery", cudaEnableDefault), _i % 2 ? per_thread : legacy);
    ck_assert_ptr_eq(look_up(_i, "cuStreamQuery", cudaEnableLegacyStream), legacy);
    ck_assert_ptr_eq(look_up(_i, "cuStreamQuery", cudaEnablePerThreadDefaultStream), per_thread);
}

/* PyTorch probes for this one on a driver that lacks it. */
TEST_LOOP(a_version_above_the_drivers_is_for_the_driver_to_judge, 2)
{
    model_start("12.2", "12.2", _i ? "emulate" : "bridge");
    void *address = NULL;
    ck_assert_works(
        cudaGetDriverEntryPointByVersion("cuMulticastAddDevice", &address, 12030, 0, NULL));
    ASSERT_SENT("cuGetProcAddress_v2", 1, (uintptr_t)&address, 12030);
}

TEST(emulation_answers_only_for_releases_that_the_list_knows)
{
    model_start("12.2", "12.2", "emulate");
    void *address = NULL;
    ck_assert_works(cuGetProcAddress_v2("cuMemcpyBatchAsync", &address, 12080, 0, NULL));
    ck_assert(address == cuMemcpyBatchAsync && !times_called("cuGetProcAddress_v2"));
    address = NULL;
    ck_assert_works(cuGetProcAddress_v2("cuMemcpyBatchAsync", &address, 99000, 0, NULL));
    ck_assert(!address && times_called("cuGetProcAddress_v2"));
}
