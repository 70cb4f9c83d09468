/* Arrays of the formats and with the flags that came late, through everything that takes one. */
#include "oracle.h"

static const struct {
    int bits[4];
    CUarray_format in_driver;
    unsigned channels;
} formats[] = {
    [2] = {{32}, 0x20, 1},
    [4] = {{8, 8, 8}, 0xb0, 3},
    {{8}, 0xc0, 1},
    {{8, 8}, 0xc1, 2},
    {{8, 8, 8, 8}, 0xc2, 4},
    {{16}, 0xc3, 1},
    {{16, 16}, 0xc4, 2},
    {{16, 16, 16, 16}, 0xc5, 4},
    {{8}, 0xc6, 1},
    {{8, 8}, 0xc7, 2},
    {{8, 8, 8, 8}, 0xc8, 4},
    {{16}, 0xc9, 1},
    {{16, 16}, 0xca, 2},
    {{16, 16, 16, 16}, 0xcb, 4},
    {{8, 8, 8, 8}, 0x91, 4},
    {{8, 8, 8, 8}, 0x92, 4},
    {{8, 8, 8, 8}, 0x93, 4},
    {{8, 8, 8, 8}, 0x94, 4},
    {{8, 8, 8, 8}, 0x95, 4},
    {{8, 8, 8, 8}, 0x96, 4},
    {{8}, 0x97, 1},
    {{8}, 0x98, 1},
    {{8, 8}, 0x99, 2},
    {{8, 8}, 0x9a, 2},
    {{16, 16, 16}, 0x9b, 3},
    {{16, 16, 16}, 0x9c, 3},
    {{8, 8, 8, 8}, 0x9d, 4},
    {{8, 8, 8, 8}, 0x9e, 4},
#if CUDART_VERSION >= 12000
    {{10, 10, 10, 2}, 0x50, 4},
#endif
#if CUDART_VERSION >= 13000
    {{8, 8, 8, 8}, 0x51, 4},
    {{8, 8, 8, 8}, 0x52, 4},
    {{8, 8, 8}, 0x53, 3},
    {{16, 16, 16}, 0x54, 3},
    {{8, 8, 8}, 0x55, 3},
    {{16, 16, 16}, 0x56, 3},
    {{8, 8, 8}, 0x57, 3},
    {{16, 16, 16}, 0x58, 3},
    {{8, 8, 8}, 0x59, 3},
    {{16, 16, 16}, 0x5a, 3},
    {{8, 8, 8}, 0x5b, 3},
    {{16, 16, 16}, 0x5c, 3},
    {{8, 8, 8}, 0x5d, 3},
    {{16, 16, 16}, 0x5e, 3},
#endif
};

enum { KINDS = sizeof formats / sizeof *formats, SIDE = 16 };

static struct cudaChannelFormatDesc format_of(int kind)
{
    const int *bits = formats[kind].bits;
    return (struct cudaChannelFormatDesc){bits[0], bits[1], bits[2], bits[3], kind};
}

static void describe(cudaArray_t array)
{
    struct cudaChannelFormatDesc format = {0};
    struct cudaExtent extent = {0};
    unsigned flags = 0;
    CUDA_ARRAY3D_DESCRIPTOR stored;
    memset(&stored, 0, sizeof stored);
    CHECK(cuArray3DGetDescriptor(&stored, (CUarray)array));
    DUMP(stored);
    BAD(cudaArrayGetInfo(&format, &extent, &flags, array));
    DUMP(format);
    SHOW(flags + 1000 * (extent.width + 1000 * extent.height + 1000000 * extent.depth));
    format = (struct cudaChannelFormatDesc){0};
    BAD(cudaGetChannelDesc(&format, array));
    DUMP(format);
}

static void show_checksum(const unsigned char *bytes, size_t size)
{
    unsigned sum = 0;
    CHECK(cudaDeviceSynchronize());
    for (size_t at = 0; at < size; at++)
        sum = sum * 31 + bytes[at];
    SHOW(sum);
}

SECTION(describing_the_first_formats)
{
    for (int kind = 0; kind < 3; kind++)
        for (int bits = kind == cudaChannelFormatKindFloat ? 16 : 8; bits <= 32; bits *= 2)
            for (int channels = 1; channels <= 4; channels *= 2) {
                struct cudaChannelFormatDesc format = {
                    bits, channels > 1 ? bits : 0, channels / 4 * bits, channels / 4 * bits, kind};
                cudaArray_t array;
                CHECK(cudaMallocArray(&array, &format, SIDE, channels / 2, 0));
                describe(array);
            }
    BAD(cudaArrayGetInfo(NULL, NULL, NULL, NULL));
}

static void copy_through(cudaArray_t array, cudaArray_t other)
{
    enum { PITCH = SIDE * 8 };
    static unsigned char in[SIDE * PITCH], out[SIDE * PITCH];
    for (size_t at = 0; at < sizeof in; at++)
        in[at] = at * 7 + at / 251;
    memset(out, 0, sizeof out);
    BAD(cudaMemcpy2DToArray(array, 0, 1, in, PITCH, 16, 3, cudaMemcpyHostToDevice));
    BAD(cudaMemcpy2DToArrayAsync(array, 0, 0, in + 5, PITCH, 16, 1, cudaMemcpyDefault, NULL));
    BAD(cudaMemcpy2DArrayToArray(other, 0, 0, array, 0, 0, 16, 4, cudaMemcpyDeviceToDevice));
    BAD(cudaMemcpy2DFromArray(out, PITCH, other, 0, 2, 16, 2, cudaMemcpyDeviceToHost));
    BAD(cudaMemcpy2DFromArrayAsync(out + 32, PITCH, other, 0, 0, 16, 2, cudaMemcpyDefault, NULL));
    show_checksum(out, sizeof out);
    BAD(cudaMemcpy2DToArray(array, 0, 0, in, PITCH, 16, 1, cudaMemcpyDeviceToHost));

    struct cudaMemcpy3DParms inward = {.srcPtr = {in, PITCH, PITCH, SIDE},
                                       .srcPos = {1, 1},
                                       .dstArray = array,
                                       .dstPos = {4, 4},
                                       .extent = {8, 8, 1},
                                       .kind = cudaMemcpyHostToDevice};
    struct cudaMemcpy3DParms outward = {.srcArray = array,
                                        .srcPos = {4, 4},
                                        .dstPtr = {out, PITCH, PITCH, SIDE},
                                        .dstPos = {0, 4},
                                        .extent = {8, 8, 1},
                                        .kind = cudaMemcpyDefault};
    BAD(cudaMemcpy3D(&inward));
    BAD(cudaMemcpy3DAsync(&outward, NULL));
    show_checksum(out, sizeof out);
    cudaGraphNode_t node;
    if (BAD(cudaGraphAddMemcpyNode(&node, graph, NULL, 0, &inward))) {
        CUDA_MEMCPY3D stored;
        CHECK(cuGraphMemcpyNodeGetParams(node, &stored));
        size_t geometry[] = {stored.dstXInBytes, stored.dstY, stored.WidthInBytes, stored.Height};
        DUMP(geometry);
        cudaGraphExec_t executable = instantiate(graph);
        BAD(cudaGraphExecMemcpyNodeSetParams(executable, node, &inward));
        BAD(cudaGraphMemcpyNodeSetParams(node, &outward));
        struct cudaMemcpy3DParms found;
        memset(&found, 0, sizeof found);
        BAD(cudaGraphMemcpyNodeGetParams(node, &found));
        SHOW(found.srcArray == array && found.dstPtr.ptr == out);
        found.srcArray = found.dstPtr.ptr = NULL;
        dump("found", &found, offsetof(struct cudaMemcpy3DParms, kind) + sizeof found.kind);
        CHECK(cudaGraphExecDestroy(executable) || cudaGraphDestroyNode(node));
    }
    outward.extent = (struct cudaExtent){6, 6, 1};
    outward.dstPos.y = 9;
    BAD(cudaMemcpy3D(&outward));
    show_checksum(out, sizeof out);
    struct cudaMemcpy3DParms across = {.srcArray = array,
                                       .dstArray = other,
                                       .dstPos = {8},
                                       .extent = {4, 4, 1},
                                       .kind = cudaMemcpyDeviceToDevice};
    BAD(cudaMemcpy3D(&across));
#if CUDART_VERSION / 1000 == 12
    struct cudaGraphNodeParams any = {cudaGraphNodeTypeMemcpy, .memcpy.copyParams = across};
    if (BAD(cudaGraphAddNode(&node, graph, NULL, 0, &any)))
        CHECK(cudaGraphDestroyNode(node));
#endif
}

/* Runtimes 11.6 and 11.7 read and write four bytes past the description of 11.8. */
struct padded_texture {
    struct cudaTextureDesc texture;
    unsigned after;
};

static void sample(const struct cudaResourceDesc *resource)
{
    for (int modes = 0; modes < 5; modes++) {
        struct padded_texture given = {{{cudaAddressModeClamp, cudaAddressModeMirror},
                                        .filterMode = modes & 1,
                                        .readMode = modes >> 1 & 1,
                                        .sRGB = modes >> 2,
                                        .normalizedCoords = 1,
                                        .maxAnisotropy = 2,
                                        .maxMipmapLevelClamp = 1,
                                        .disableTrilinearOptimization = modes & 1},
                                       0xeeeeeeee},
                              found = {0};
        struct cudaResourceDesc source = {0};
        CUDA_TEXTURE_DESC stored = {0};
        cudaTextureObject_t object;
        if (!BAD(cudaCreateTextureObject(&object, resource, &given.texture, NULL)))
            continue;
        CHECK(cuTexObjectGetTextureDesc(&stored, object));
        DUMP(stored);
        BAD(cudaGetTextureObjectTextureDesc(&found.texture, object));
        memset(found.texture.borderColor, 0,
               sizeof found.texture.borderColor); /* never given back */
        DUMP(found.texture);
        BAD(cudaGetTextureObjectResourceDesc(&source, object));
        SHOW(memcmp((char *)&source, (const char *)resource, sizeof source) == 0);
        BAD(cudaGetTextureObjectResourceViewDesc(&(struct cudaResourceViewDesc){0}, object));
        CHECK(cudaDestroyTextureObject(object));
    }
}

static void use_as_resource(cudaArray_t array)
{
    struct cudaResourceDesc resource;
    cudaSurfaceObject_t surface;
    memset(&resource, 0, sizeof resource);
    resource.res.array.array = array;
    sample(&resource);
    if (BAD(cudaCreateSurfaceObject(&surface, &resource)))
        BAD(cudaGetSurfaceObjectResourceDesc(&resource, surface));
}

SECTION(making_arrays)
{
    for (int kind = 4; kind < KINDS; kind++) {
        struct cudaChannelFormatDesc format = format_of(kind), wrong = {32, 0, 0, 0, kind};
        cudaArray_t array;
        cudaMipmappedArray_t levels = NULL;
        size_t width = 0;
        SHOW(kind);
        BAD(cudaMallocArray(&array, &wrong, SIDE, SIDE, 0));
        if (BAD(cudaMallocArray(&array, &format, SIDE, SIDE, 0)))
            describe(array);
        if (BAD(cudaMalloc3DArray(&array, &format, (struct cudaExtent){SIDE, SIDE, 2},
                                  cudaArrayLayered)))
            describe(array);
        if (BAD(cudaMallocMipmappedArray(&levels, &format, (struct cudaExtent){SIDE, SIDE}, 2,
                                         0)) &&
            BAD(cudaGetMipmappedArrayLevel(&array, levels, 1)))
            describe(array);
        if (levels) {
            struct cudaResourceDesc resource;
            memset(&resource, 0, sizeof resource);
            resource.resType = cudaResourceTypeMipmappedArray;
            resource.res.mipmap.mipmap = levels;
            sample(&resource);
        }
        BAD(cudaDeviceGetTexture1DLinearMaxWidth(&width, &format, 0));
        SHOW(width);
    }
    struct cudaChannelFormatDesc format = format_of(7);
    cudaArray_t array;
    BAD(cudaMallocArray(NULL, &format, SIDE, SIDE, 0));
    BAD(cudaMallocArray(&array, &format, 0, SIDE, 0));
    BAD(cudaMallocArray(&array, &format, SIDE, SIDE, cudaArrayLayered));
    BAD(cudaMalloc3DArray(&array, &format, (struct cudaExtent){SIDE, 0, 2}, 0));
    BAD(cudaMalloc3DArray(&array, &format, (struct cudaExtent){SIDE, SIDE, 2}, cudaArrayCubemap));
    BAD(cudaMallocArray(&array, &(struct cudaChannelFormatDesc){8, 0, 0, 0, 99}, SIDE, SIDE, 0));
}

SECTION(using_arrays)
{
    for (int kind = 2; kind < KINDS; kind += kind == 2 ? 2 : 1) {
        CUDA_ARRAY3D_DESCRIPTOR shape = {SIDE, SIDE, 0, formats[kind].in_driver,
                                         formats[kind].channels};
        CUarray array, other;
        SHOW(kind);
        if (cuArray3DCreate(&array, &shape) || cuArray3DCreate(&other, &shape))
            continue;
        describe((cudaArray_t)array);
        copy_through((cudaArray_t)array, (cudaArray_t)other);
        use_as_resource((cudaArray_t)array);
        TRY(cudaFreeArray((cudaArray_t)array));
    }
}

SECTION(textures_in_linear_memory)
{
    void *memory;
    CHECK(cudaMalloc(&memory, 1 << 16));
    for (int kind = 4; kind < KINDS; kind++) {
        struct cudaResourceDesc resource;
        SHOW(kind);
        memset(&resource, 0, sizeof resource);
        resource.resType = kind % 2 ? cudaResourceTypeLinear : cudaResourceTypePitch2D;
        resource.res.pitch2D.devPtr = memory;
        resource.res.pitch2D.desc = format_of(kind);
        resource.res.pitch2D.width = kind % 2 ? 1024 : SIDE;
        resource.res.pitch2D.height = kind % 2 ? 0 : SIDE;
        resource.res.pitch2D.pitchInBytes = kind % 2 ? 0 : 512;
        sample(&resource);
    }
}

SECTION(array_flags)
{
    const struct cudaChannelFormatDesc format = format_of(cudaChannelFormatKindFloat);
    const struct cudaExtent extent = {1024, 1024};
    for (unsigned flags = cudaArraySparse; flags <= cudaArrayDeferredMapping; flags *= 2) {
        cudaArray_t array;
        cudaMipmappedArray_t levels;
        if (TRY(cudaMallocArray(&array, &format, 1024, 1024, flags)))
            describe(array);
        if (TRY(cudaMalloc3DArray(&array, &format, extent, flags)))
            describe(array);
        if (TRY(cudaMallocMipmappedArray(&levels, &format, extent, 2, flags)) &&
            BAD(cudaGetMipmappedArrayLevel(&array, levels, 1)))
            describe(array);
    }
}
