#include "cli/check/nvidia_libraries.h"

#include "cli/support/names.h"

#include <ctype.h>
#include <stdlib.h>

/* Of two stems that start alike, the longer comes first. */
static const struct nvidia_library libraries[] = {
    {"cudart", NULL, NULL, WITH_TOOLKIT, "cuda_runtime", "cuda-cudart"},
    {"cuda", NULL, NULL, WITH_DRIVER, NULL, NULL},
    {"nvidia-ml", "nvml", "nvmlInit_v2", WITH_DRIVER, NULL, NULL},
    {"nvidia-encode", "NvEncodeAPI", "NvEncodeAPICreateInstance", WITH_DRIVER, NULL, NULL},
    {"nvcuvid", "cuvid", "cuvidCreateDecoder", WITH_DRIVER, NULL, NULL},
    {"cublas", "cublas", "cublasGetCudartVersion", WITH_TOOLKIT, "cublas", "libcublas"},
    {"nvblas", NULL, NULL, WITH_TOOLKIT, "cublas", "libcublas"},
    {"cufft", "cufft", "cufftGetProperty", WITH_TOOLKIT, "cufft", "libcufft"},
    {"cufile", "cuFile", "cuFileDriverOpen", ADD_ON, "cufile", "libcufile"},
    {"cupti", "cupti", "cuptiGetVersion", WITH_TOOLKIT, "cuda_cupti", "cuda-cupti"},
    {"curand", "curand", "curandGetProperty", WITH_TOOLKIT, "curand", "libcurand"},
    {"cusolver", "cusolver", "cusolverGetProperty", WITH_TOOLKIT, "cusolver", "libcusolver"},
    {"cusparseLt", "cusparseLt", "cusparseLtInit", ADD_ON, "cusparselt", "cusparselt"},
    {"cusparse", "cusparse", "cusparseGetProperty", WITH_TOOLKIT, "cusparse", "libcusparse"},
    {"npp", "npp", "nppGetLibVersion", WITH_TOOLKIT, "npp", "libnpp"},
    {"nvfatbin", "nvFatbin", "nvFatbinCreate", WITH_TOOLKIT, "nvfatbin", "libnvfatbin"},
    {"nvJitLink", "nvJitLink", "__nvJitLinkCreate_12_0", WITH_TOOLKIT, "nvjitlink", "libnvjitlink"},
    {"nvjpeg", "nvjpeg", "nvjpegGetProperty", WITH_TOOLKIT, "nvjpeg", "libnvjpeg"},
    {"nvrtc", "nvrtc", "nvrtcVersion", WITH_TOOLKIT, "cuda_nvrtc", "cuda-nvrtc"},
    {"nvvm", "nvvm", "nvvmCompileProgram", WITH_TOOLKIT, NULL, NULL},
    {"nvToolsExt", "nvtx", "nvtxMarkA", WITH_TOOLKIT, "nvtx", "cuda-nvtx"},
    {"cudnn", "cudnn", "cudnnGetCudartVersion", ADD_ON, "cudnn", "cudnn"},
    {"cutensornet", "cutensornet", NULL, ADD_ON, NULL, NULL},
    {"custatevec", "custatevec", NULL, ADD_ON, NULL, NULL},
    {"cudensitymat", "cudensitymat", NULL, ADD_ON, NULL, NULL},
    {"cupauliprop", "cupauliprop", NULL, ADD_ON, NULL, NULL},
    {"custabilizer", "custabilizer", NULL, ADD_ON, NULL, NULL},
    {"cutensor", "cutensor", "cutensorGetVersion", ADD_ON, NULL, "cutensor"},
    {"nccl", "nccl", "ncclGetVersion", ADD_ON, "nccl", "nccl"},
    {"nvshmem", "nvshmem", NULL, ADD_ON, "nvshmem", "libnvshmem3"},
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

int cuda_major_of(const char *name, int likely)
{
    /* These do not take CUDA's number: a SONAME's major, and the first and last CUDA with it. */
    static const struct {
        const char *stem;
        int major, first, last;
    } odd[] = {{"cufft", 10, 11, 11},    {"cufft", 11, 12, 12},    {"cufft", 12, 13, 13},
               {"cusolver", 10, 11, 11}, {"cusolver", 11, 11, 12}, {"cusolver", 12, 13, 13},
               {"cusparse", 12, 12, 13}, {"curand", 10, 11, 13},   {"nvToolsExt", 1, 11, 12},
               {"cutensor", 1, 11, 12},  {"cudnn", 8, 11, 12}};
    enum { MOST_COMMON = 12 };
    const struct nvidia_library *library = nvidia_library_named(name);
    int major = soname_major(name);
    likely = likely ? likely : MOST_COMMON;
    for (size_t at = 0; library && at < sizeof odd / sizeof *odd; at++)
        if (strcmp(library->stem, odd[at].stem) == 0 && major == odd[at].major)
            return likely < odd[at].first  ? odd[at].first
                   : likely > odd[at].last ? odd[at].last
                                           : likely;
    return library && library->ships == WITH_TOOLKIT && major ? major : likely;
}

bool is_soname(const char *text)
{
    const char *suffix =
        text + strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-");
    return has_prefix(suffix, ".so") && !has_suffix(text, ".") &&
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
