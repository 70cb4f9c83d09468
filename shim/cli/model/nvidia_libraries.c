#include "cli/model/nvidia_libraries.h"

#include "cli/support/names.h"

#include <fnmatch.h>
#include <stdlib.h>

#define NOT_INSTALLABLE 0, -1

/* Of two stems that start alike, the longer comes first. */
static const struct nvidia_library libraries[] = {
    {"cudart", NULL, NULL, WITH_TOOLKIT, 11, 13},
    {"cuda", NULL, NULL, WITH_DRIVER, NOT_INSTALLABLE},
    {"nvidia-ml", "nvml", "nvmlInit_v2", WITH_DRIVER, NOT_INSTALLABLE},
    {"nvidia-encode", "NvEncodeAPI", "NvEncodeAPICreateInstance", WITH_DRIVER, NOT_INSTALLABLE},
    {"nvcuvid", "cuvid", "cuvidCreateDecoder", WITH_DRIVER, NOT_INSTALLABLE},
    {"cublas", "cublas", "cublasGetCudartVersion", WITH_TOOLKIT, 11, 13},
    {"nvblas", NULL, NULL, WITH_TOOLKIT, 11, 13},
    {"cufft", "cufft", "cufftGetProperty", WITH_TOOLKIT, 10, 12},
    {"cufile", "cuFile", "cuFileDriverOpen", ADD_ON, 0, 0},
    {"cupti", "cupti", "cuptiGetVersion", WITH_TOOLKIT, 11, 13},
    {"curand", "curand", "curandGetProperty", WITH_TOOLKIT, 10, 10},
    {"cusolver", "cusolver", "cusolverGetProperty", WITH_TOOLKIT, 11, 12},
    {"cusparseLt", "cusparseLt", "cusparseLtInit", ADD_ON, 0, 0},
    {"cusparse", "cusparse", "cusparseGetProperty", WITH_TOOLKIT, 11, 12},
    {"npp", "npp", "nppGetLibVersion", WITH_TOOLKIT, 11, 13},
    {"nvfatbin", "nvFatbin", "nvFatbinCreate", WITH_TOOLKIT, 12, 13},
    {"nvJitLink", "nvJitLink", "__nvJitLinkCreate_12_0", WITH_TOOLKIT, 12, 13},
    {"nvjpeg", "nvjpeg", "nvjpegGetProperty", WITH_TOOLKIT, 11, 13},
    {"nvrtc", "nvrtc", "nvrtcVersion", WITH_TOOLKIT, 11, 13},
    {"nvvm", "nvvm", "nvvmCompileProgram", WITH_TOOLKIT, NOT_INSTALLABLE},
    {"nvToolsExt", "nvtx", "nvtxMarkA", WITH_TOOLKIT, 1, 1},
    {"cudnn", "cudnn", "cudnnGetCudartVersion", ADD_ON, 8, 9},
    {"cutensornet", "cutensornet", NULL, ADD_ON, NOT_INSTALLABLE},
    {"custatevec", "custatevec", NULL, ADD_ON, NOT_INSTALLABLE},
    {"cudensitymat", "cudensitymat", NULL, ADD_ON, NOT_INSTALLABLE},
    {"cupauliprop", "cupauliprop", NULL, ADD_ON, NOT_INSTALLABLE},
    {"custabilizer", "custabilizer", NULL, ADD_ON, NOT_INSTALLABLE},
    {"cutensor", "cutensor", "cutensorGetVersion", ADD_ON, 2, 2},
    {"nccl", "nccl", "ncclGetVersion", ADD_ON, 2, 2},
    {"nvshmem", "nvshmem", NULL, ADD_ON, 3, 3},
};
enum { COUNT = sizeof libraries / sizeof *libraries };

/* What may follow a stem: libcublasLt, libcudnn_ops, libnppig, but not libcudf or libcuda_utils. */
static bool ends_name(const char *stem, const char *rest)
{
    static const char *const parts[][2] = {{"cublas", "Lt"},   {"cufft", "w"},  {"cufile", "_"},
                                           {"cusolver", "Mg"}, {"cudnn", "_"},  {"npp", ""},
                                           {"cutensor", "M"},  {"nvshmem", "_"}};
    for (size_t at = 0; at < sizeof parts / sizeof *parts; at++)
        if (strcmp(stem, parts[at][0]) == 0 && has_prefix(rest, parts[at][1]))
            return true;
    return *rest == '.' || *rest == '-';
}

const struct nvidia_library *nvidia_library_named(const char *name)
{
    name = file_name_of(name);
    if (!has_prefix(name, "lib"))
        return NULL;
    name += strlen("lib");
    for (const struct nvidia_library *library = libraries; library < libraries + COUNT; library++)
        if (has_prefix(name, library->stem) &&
            ends_name(library->stem, name + strlen(library->stem)))
            return library;
    return NULL;
}

const struct nvidia_library *nvidia_library_of_function(const char *function)
{
    function += strspn(function, "_");
    for (const struct nvidia_library *library = libraries; library < libraries + COUNT; library++)
        if (library->prefix && has_prefix(function, library->prefix))
            return library;
    return NULL;
}

const struct nvidia_library *nvidia_library_by_exports(const struct object *object)
{
    for (const struct nvidia_library *library = libraries; library < libraries + COUNT; library++)
        if (library->marker && object_symbol(object, library->marker))
            return library;
    return NULL;
}

bool ships_with_driver(const char *name)
{
    const struct nvidia_library *library = nvidia_library_named(name);
    return library ? library->ships == WITH_DRIVER
                   : has_prefix(name, "libnvidia-") || has_prefix(name, "libnvoptix.");
}

bool names_a_runtime(const char *name)
{
    return nvidia_library_named(name) == &libraries[0];
}

int soname_major(const char *name)
{
    const char *suffix = strstr(file_name_of(name), ".so.");
    long major = suffix ? strtol(suffix + strlen(".so."), NULL, 10) : 0;
    return major > 0 && major < 100 ? (int)major : 0;
}

enum table table_named(const char *name)
{
    if (nvidia_library_named(name) == &libraries[1])
        return TABLE_DRIVER;
    return names_a_runtime(name) && soname_major(name) ? table_of_major(soname_major(name))
                                                       : TABLE_NONE;
}

bool is_installable(const char *name)
{
    /* NVIDIA's wheels begin with CUDA 11.7, and these had another SONAME in earlier releases. */
    static const char *const too_old[] = {"libnvrtc.so.11.[01]", "libnvrtc-builtins.so.11.[0-6]",
                                          "libcupti.so.11.[0-6]"};
    for (size_t at = 0; at < sizeof too_old / sizeof *too_old; at++)
        if (fnmatch(too_old[at], name, 0) == 0)
            return false;
    const struct nvidia_library *library = nvidia_library_named(name);
    /* A copy that a wheel has renamed, such as libcudart-1a2b.so.12, is in no other package. */
    return library && has_prefix(name, format("%s.so.", part_name(name))) &&
           soname_major(name) >= library->first_installable &&
           soname_major(name) <= library->last_installable;
}

bool is_soname(const char *text)
{
    const char *suffix =
        text + strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-");
    return has_prefix(suffix, ".so.") && !has_suffix(text, ".") &&
           !suffix[strlen(".so") + strspn(suffix + strlen(".so"), ".0123456789")];
}

const char *part_name(const char *name)
{
    name = file_name_of(name);
    int length = (int)strcspn(name, ".-");
    if (has_prefix(name + length, "-builtins") || has_prefix(name, "libnvidia-"))
        length += 1 + (int)strcspn(name + length + 1, ".-");
    return format("%.*s", length, name);
}

bool opens_own_parts(const char *soname)
{
    return soname && (strcmp(part_name(soname), "libcudnn") == 0 ||
                      strcmp(part_name(soname), "libnvrtc") == 0);
}
