/* Layouts that the shim shares with CUDA. tests/layout.cpp proves each against NVIDIA's headers.
 * Where the two APIs differ, the name says which one it is. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct dim3 {
    unsigned x, y, z;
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

/* In the runtime, each `context` is reserved or absent. */
struct node_parameters {
    int type, reserved[3];
    union {
        uint64_t all[29];
        struct kernel_node kernel;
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

struct runtime_texture {
    int before_border[6];
    float border_colour[4];
    int before_seamless[7], seamless_cubemap;
};

struct driver_texture {
    unsigned before_flags[4], flags, before_border[5];
    float border_colour[4];
    int reserved[12];
};

struct driver_resource {
    uint64_t opaque[18];
};

struct driver_resource_view {
    uint64_t opaque[14];
};

struct array_descriptor {
    size_t extent[3];
    int format;
    unsigned channels, flags;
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

struct recapture_callback {
    void *function, *data;
};
