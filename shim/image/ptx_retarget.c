#include "image/ptx_retarget.h"

#include "image/ptx.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_WITH_FREE_THREADS = 70, FIRST_WITH_SUFFIX = 90 };

struct nearest_search {
    int gpu;
    struct code best;
};

/* Of two that are equally near, the earlier has fewer instructions that the GPU may lack. */
static int distance_to(int gpu, const struct code *code)
{
    struct architecture built = code->architecture;
    return 4 * abs(built.number - gpu) + 2 * (built.number > gpu) + (built.suffix != 0);
}

static bool consider_ptx(const struct code *code, void *context)
{
    struct nearest_search *search = context;
    if (code->kind == CODE_PTX &&
        (!search->best.kind ||
         distance_to(search->gpu, code) < distance_to(search->gpu, &search->best)))
        search->best = *code;
    return false;
}

bool fatbin_nearest_ptx(struct fatbin fatbin, int gpu, struct code *nearest)
{
    struct nearest_search search = {.gpu = gpu};
    fatbin_each_code(fatbin, consider_ptx, &search);
    *nearest = search.best;
    return search.best.kind;
}

/* From sm_70 the threads of a warp may wait for one another, or meet in different branches. Before
 * it they move as one, so a lock hangs and a shuffle reads the wrong thread. Whether code relies on
 * that cannot be told, so each instruction counts by which one thread could wait for another. */
struct text ptx_unsafe_instruction(const struct code *code, const char *text, int gpu)
{
    static const char opcodes[][16] = {"atom.",      "ld.volatile.", "ld.acquire.", "ld.relaxed.",
                                       "ld.mmio.",   "bar.warp.",    "barrier.",    "shfl.sync.",
                                       "vote.sync.", "match.",       "activemask."};
    bool loses_free_threads =
        code->architecture.number >= FIRST_WITH_FREE_THREADS && gpu < FIRST_WITH_FREE_THREADS;
    size_t at = 0;
    for (struct text token;
         loses_free_threads && (token = ptx_next_token(text, code->size, &at)).length;)
        for (size_t index = 0; index < sizeof opcodes / sizeof *opcodes; index++)
            if (text_starts(token, opcodes[index]))
                return token;
    return text_of("");
}

bool ptx_retarget(struct code *code, const char *text, int gpu, int version, struct buffer *out)
{
    size_t size = strnlen(text, code->size);
    struct ptx_header header;
    if (!ptx_read_header(&header, text, size))
        return false;
    struct architecture original = code->architecture;
    /* Code for one GPU alone may use instructions that the new one too has only under "a". */
    code->architecture =
        (struct architecture){gpu, (char)(original.suffix && gpu >= FIRST_WITH_SUFFIX ? 'a' : 0)};
    if (gpu > original.number && version > code->ptx_version)
        code->ptx_version = version;

    char start[200], end[100];
    size_t start_size = snprintf(start, sizeof start, ".version %d.%d\n.target sm_%d%s%s",
                                 code->ptx_version / 10, code->ptx_version % 10, gpu,
                                 code->architecture.suffix ? "a" : "", header.other_targets);
    size_t end_size =
        snprintf(end, sizeof end, "\n.weak .global .b8 " RETARGET_MARK "[%d];\n", original.number);
    code->size = start_size + size - header.size + end_size;
    char *whole = buffer_grow(out, code->size + 1);
    if (!whole)
        return false;
    whole = mempcpy(mempcpy(whole, start, start_size), text + header.size, size - header.size);
    memcpy(whole, end, end_size + 1);
    return true;
}
