#include "../oracle.h"

static const struct cudaChannelFormatDesc floats = {32, 0, 0, 0, cudaChannelFormatKindFloat};

SECTION(textures)
{
    cudaArray_t cube;
    CHECK(cudaMalloc3DArray(&cube, &floats, (struct cudaExtent){16, 16, 6}, cudaArrayCubemap));
    struct cudaResourceDesc resource = {cudaResourceTypeArray, .res.array = {cube}};
    cudaTextureObject_t object = 0;
    for (int is_seamless = 0; is_seamless < 2; is_seamless++) {
        struct cudaTextureDesc_v2 found, wanted = {{cudaAddressModeBorder, cudaAddressModeMirror},
                                                   cudaFilterModeLinear,
                                                   .borderColor = {1, 2, 3, 4},
                                                   .normalizedCoords = 1,
                                                   .disableTrilinearOptimization = 1,
                                                   .seamlessCubemap = is_seamless};
        memset(&found, 0xff, sizeof found);
        TRY(cudaCreateTextureObject_v2(&object, &resource, &wanted, NULL));
        TRY(cudaGetTextureObjectTextureDesc_v2(&found, object));
        memset(found.borderColor, 0, sizeof found.borderColor); /* never given back */
        for (size_t at = 0; at < sizeof found / sizeof(int); at++)
            printf("%d ", ((int *)&found)[at]);
        CHECK(cudaDestroyTextureObject(object));
        BAD(cudaCreateTextureObject_v2(&object, NULL, &wanted, NULL));
    }
    BAD(cudaGetTextureObjectTextureDesc_v2(&(struct cudaTextureDesc_v2){0}, 12345));
}

SECTION(texture_widths)
{
    static const struct cudaChannelFormatDesc formats[] = {
        {8, 0, 0, 0, 0}, {16, 16, 0, 0, 1}, {32, 32, 32, 32, 2}, {16, 0, 0, 0, 2}, {8, 0, 0, 0, 2},
        {8, 8, 8, 0, 1}, {8, 16, 0, 0, 0},  {0, 8, 0, 0, 0},     {24, 0, 0, 0, 0}, {8, 0, 0, 0, 3},
    };
    size_t width = 0;
    TRY(cudaDeviceGetTexture1DLinearMaxWidth(&width, &floats, 0));
    for (size_t at = 0; at < sizeof formats / sizeof *formats; at++) {
        width = 0;
        BAD(cudaDeviceGetTexture1DLinearMaxWidth(&width, &formats[at], 0));
        SHOW(width);
    }
    BAD(cudaDeviceGetTexture1DLinearMaxWidth(&width, &floats, NO_SUCH_DEVICE));
    BAD(cudaDeviceGetTexture1DLinearMaxWidth(NULL, &floats, 0));
}

/* The driver makes these arrays: the oldest runtime knows none of their flags or formats. */
static void *new_array(CUarray_format format, unsigned channels, unsigned flags, int levels)
{
    CUDA_ARRAY3D_DESCRIPTOR shape = {1024, 1024, 0, format, channels, flags};
    void *array = NULL;
    CHECK(levels ? cuMipmappedArrayCreate((CUmipmappedArray *)&array, &shape, levels)
                 : cuArray3DCreate((CUarray *)&array, &shape));
    return array;
}

SECTION(arrays)
{
    struct cudaArraySparseProperties sparse = {0};
    struct cudaArrayMemoryRequirements needs = {0};
    cudaArray_t plane = NULL, plain = new_array(CU_AD_FORMAT_FLOAT, 1, 0, 0);
    void *array = new_array(CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SPARSE, 0);
    TRY(cudaArrayGetSparseProperties(&sparse, array));
    SHOW(sparse.tileExtent.width);
    array = new_array(CU_AD_FORMAT_HALF, 1, CUDA_ARRAY3D_SPARSE, 8);
    TRY(cudaMipmappedArrayGetSparseProperties(&sparse, array));
    SHOW(sparse.miptailSize + sparse.miptailFirstLevel + sparse.flags);
    void *deferred = new_array(CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_DEFERRED_MAPPING, 0);
    TRY(cudaArrayGetMemoryRequirements(&needs, deferred, 0));
    SHOW(needs.size + needs.alignment);
    BAD(cudaArrayGetMemoryRequirements(&needs, deferred, NO_SUCH_DEVICE));
    deferred = new_array(CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_DEFERRED_MAPPING, 4);
    TRY(cudaMipmappedArrayGetMemoryRequirements(&needs, deferred, 0));
    SHOW(needs.size + needs.alignment);
    struct cudaChannelFormatDesc format = {0};
    enum { FOR_VIDEO = 0x100 };
    array = new_array(CU_AD_FORMAT_NV12, 3, FOR_VIDEO, 0);
    TRY(cudaArrayGetPlane(&plane, array, 1));
    BAD(cudaArrayGetInfo(&format, NULL, NULL, array));
    DUMP(format);
    TRY(cudaArrayGetInfo(&format, NULL, NULL, plane));
    DUMP(format);
    SHOW(plane != NULL);
    BAD(cudaArrayGetPlane(&plane, plain, 1));
    BAD(cudaArrayGetSparseProperties(&sparse, plain));
    BAD(cudaArrayGetSparseProperties(NULL, plain));
    BAD(cudaArrayGetMemoryRequirements(&needs, plain, 0));
    BAD(cudaMipmappedArrayGetSparseProperties(&sparse, NULL));
    BAD(cudaMipmappedArrayGetMemoryRequirements(NULL, deferred, 0));
}
