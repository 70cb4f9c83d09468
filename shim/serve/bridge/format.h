/* Channel formats: the runtime gives a kind and the bits of each channel, the driver one number. */
#pragma once

#include "serve/bridge/bridge.h"

enum reading { READS_ELEMENTS = 1, READS_NORMALISED = 2 };

/* A kind that came after 11.0. Each has one layout. */
struct format {
    uint8_t in_driver, channels, bits;
    uint8_t bytes;    /* of a texel, or of a block of them; 0 for planar video */
    uint8_t readings; /* the read modes that a texture may have */
};

/* NULL for the first kinds, and for any that the newest runtime of this major lacks. */
const struct format *format_of_kind(enum table table, int kind);
const struct format *format_in_driver(enum table table, int in_driver);
const struct format *format_of_array(enum table table, void *array);

/* The first release that has it. */
int format_release(const struct format *format);

struct channel_format format_for_runtime(const struct format *format);

/* These two take the first kinds too. Each fails for a format that the runtime would refuse. */
bool format_of_shape(enum table table, const struct array_descriptor *shape,
                     struct channel_format *found);
int format_for_driver(enum table table, const struct channel_format *given, int *in_driver,
                      unsigned *channels);

/* A copy in the driver's terms. The runtime counts in elements where an array takes part, and
 * `format` is that array's. With NULL, positions and widths are in bytes. */
struct driver_copy format_copy_for_driver(const struct runtime_copy *copy,
                                          const struct format *format);
struct runtime_copy format_copy_for_runtime(const struct driver_copy *copy,
                                            const struct format *format);

/* The later format of either array, or NULL if neither has one that can be copied by elements. */
const struct format *format_of_copy(enum table table, void *source, void *destination);
