#include "cli/why/wording.h"

#include "cli/support/arena.h"
#include "dispatch/events.h"

const char *remedy_text(const struct event_record *repair)
{
    static const char *const texts[] = {[BY_PTXAS] = "compiled by ptxas",
                                        [BY_NVJITLINK] = "compiled by nvJitLink",
                                        [BY_LOWERING] = "lowered to the driver's version",
                                        [BY_DECOMPRESSION] = "decompressed"};
    for (enum repaired_by remedy = 0; remedy < BY_RETARGETING; remedy++)
        if (strcmp(repair->remedy, remedy_name(remedy)) == 0)
            return texts[remedy];
    return strcmp(repair->remedy, remedy_name(BY_RETARGETING)) == 0
               ? format("retargeted to sm_%d", repair->gpu)
               : format("repaired by %s", repair->remedy);
}

const char *obstacle_text(const struct event_record *refusal)
{
    static const char *const texts[OBSTACLE_COUNT] = {
        [OBSTACLE_NO_CODE] = "it has no code for the GPU",
        [OBSTACLE_REFUSED] = "the driver refuses the repaired code too",
        [OBSTACLE_NEWER_INSTRUCTIONS] = "it needs newer instructions",
        [OBSTACLE_NEEDS_LINKER] = "it needs to be linked with the newer toolkit's machine code",
        [OBSTACLE_NO_COMPILER] = "it needs the compiler that CUDASHIM_REPAIR names",
        [OBSTACLE_NO_DECOMPRESSOR] = "neither libzstd.so.1 nor liblz4.so.1 can decompress it",
        [OBSTACLE_NO_MEMORY] = "memory ran out",
        [OBSTACLE_DAMAGED] = "it is damaged",
        [OBSTACLE_TOO_LARGE] = "it claims more than 1 GiB"};
    for (enum obstacle obstacle = 0; obstacle < OBSTACLE_COUNT; obstacle++)
        if (strcmp(refusal->obstacle, obstacle_name(obstacle)) == 0)
            return texts[obstacle];
    return refusal->obstacle;
}

bool lacks_code(const struct event_record *refusal)
{
    return strcmp(refusal->obstacle, obstacle_name(OBSTACLE_NO_CODE)) == 0;
}
