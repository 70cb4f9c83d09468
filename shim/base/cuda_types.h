/* Layouts that the shim shares with CUDA. tests/layout.cpp proves each against NVIDIA's headers.
 * Where the two APIs differ, the name says which one it is. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct dim3 {
    unsigned x, y, z;
};

struct extent {
    size_t width, height, depth;
};

struct channel_format {
    int x, y, z, w, kind;
};

struct launch_attribute {
    int id;
    uint64_t value[8];
};

struct runtime_launch {
    struct dim3 grid, block;
    size_t shared_bytes;
    void *stream;
    struct launch_attribute *attributes;
    unsigned attribute_count;
};

struct driver_launch {
    struct dim3 grid, block;
    unsigned shared_bytes;
    void *stream;
    struct launch_attribute *attributes;
    unsigned attribute_count;
};

/* The runtime's ends before `library_kernel`. */
struct kernel_node {
    void *function;
    struct dim3 grid, block;
    unsigned shared_bytes;
    void **arguments, **extra;
    void *library_kernel, *context;
};

struct function_attributes {
    size_t bytes[3]; /* shared, constant, local */
    int numbers[13]; /* from maxThreadsPerBlock to nonPortableClusterSizeAllowed */
    int device_node_updates, shared_memory_mode; /* in 13 */
};

/* As it is in 13. */
struct pointer_attributes {
    int type, device;
    void *on_device, *on_host;
    int locality_domain;
};

/* The runtime's of 11 ends before `reserved`. */
struct semaphore_handle {
    int type;
    uint64_t handle[2];
    unsigned flags, reserved[16];
};

struct runtime_copy {
    struct runtime_copy_side {
        void *array;
        size_t position[3];
        const void *pointer;
        size_t pitch, width, height;
    } source, destination;
    size_t extent[3];
    int kind;
};

struct driver_copy {
    struct driver_copy_side {
        size_t position[3], level;
        int memory_type;
        const void *host, *device, *array, *reserved;
        size_t pitch, height;
    } source, destination;
    size_t extent[3];
};

/* What the `function` of a runtime's kernel node is. With 0, the runtime finds out. */
enum { HANDLE_HOST_ADDRESS = 1, HANDLE_KERNEL, HANDLE_FUNCTION };

/* In the runtime, each `context` is reserved or absent before 13.1. */
struct node_parameters {
    int type, reserved[3];
    union {
        uint64_t all[29];
        struct kernel_node kernel;
        struct {
            uint64_t shared[7];
            void *context;
            int kind_of_handle;
        } runtime_kernel;
        struct {
            void *function, *data;
            unsigned waiting;
            void *context;
        } host;
        struct {
            void *graph;
            int ownership;
        } child;
        struct {
            void *event, *context;
        } record;
        struct {
            uint64_t shared[3];
            void *context;
        } semaphores;
        struct {
            uint64_t shared[7];
            void *context;
        } copy_batch;
        struct {
            int flags, reserved;
            void *context;
            union {
                struct runtime_copy runtime;
                struct driver_copy driver;
            };
        } copy;
        struct {
            uint64_t shared[5];
            void *context;
        } fill;
        struct {
            uint64_t shared[2];
            void *bodies, *context;
        } conditional;
    };
    uint64_t last_reserved;
};

struct texture_addressing {
    int modes[3], filter;
};

struct texture_mipmaps {
    int anisotropy, filter;
    float levels[3];
};

/* In 11, only 11.6, 11.7 and cudaTextureDesc_v2 have the last field. */
struct runtime_texture {
    struct texture_addressing addressing;
    int reads_normalised, is_srgb;
    float border_colour[4];
    int has_normalised_coordinates;
    struct texture_mipmaps mipmaps;
    int no_trilinear_optimisation, seamless_cubemap;
};

struct driver_texture {
    struct texture_addressing addressing;
    unsigned flags;
    struct texture_mipmaps mipmaps;
    float border_colour[4];
    int reserved[12];
};

/* `memory` is an array or an address. Only an address has a format and sizes. */
struct runtime_resource {
    int type;
    void *memory;
    struct channel_format format;
    size_t sizes[3];
};

struct driver_resource {
    int type;
    void *memory;
    int format;
    unsigned channels;
    size_t sizes[3];
    uint64_t reserved[12];
};

struct resource_view {
    uint64_t opaque[6];
};

struct driver_resource_view {
    struct resource_view view;
    unsigned reserved[16];
};

struct array_descriptor {
    size_t extent[3];
    int format;
    unsigned channels, flags;
};

struct runtime_mapped_array {
    uint64_t offset;
    struct channel_format format;
    struct extent extent;
    unsigned flags, levels;
};

struct driver_mapped_array {
    uint64_t offset;
    struct array_descriptor shape;
    unsigned levels, reserved[16];
};

struct location {
    int type, id;
};

struct pool_properties {
    int allocation_type, handle_types;
    struct location location;
    void *windows_security;
    size_t max_size;
    unsigned short usage;
};

struct copy_attributes {
    int source_order;
    struct location hints[2];
    unsigned flags;
};

struct batch_copy {
    struct batch_operand {
        int type;
        const void *memory;
        size_t geometry[3]; /* of a pointer, row length and layer height; of an array, an offset */
    } source, destination;
    size_t extent[3];
    int source_order;
    unsigned flags;
};

enum { GREEN_DEFAULT_STREAM = 1, STREAM_NON_BLOCKING = 1 };

struct recapture_callback {
    void *function, *data;
};
