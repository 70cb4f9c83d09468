#include "serve/kernels/device_runtime.h"

#include "image/ptx.h"

/* Its static symbols are named after its source file. */
static bool is_device_runtime(const struct code *code, void *context)
{
    static const char mark[] = "_cuda_device_runtime_cu_";
    (void)context;
    return memmem(code->stored, code->stored_size, mark, strlen(mark));
}

/* A call needs a declaration, such as `.extern .func (.param .b32 r) __cudaCDP2Malloc(...);`. */
static bool may_call_device_runtime(const struct code *code, void *context)
{
    (void)context;
    if (code->kind != CODE_PTX || code->compression != COMPRESSION_NONE)
        return true;
    bool is_in_declaration = false;
    size_t at = 0;
    for (struct text token;
         (token = ptx_next_token((const char *)code->stored, code->stored_size, &at)).length;) {
        if (text_starts(token, ".extern") || text_starts(token, ";"))
            is_in_declaration = *token.start == '.';
        if (is_in_declaration && (text_starts(token, "cuda") || text_starts(token, "__cuda")))
            return true;
    }
    return false;
}

void drop_unused_device_runtime(struct fatbin_wrapper *wrapper)
{
    const void **runtime = NULL;
    for (const void **input = (const void **)wrapper->inputs; *input; input++) {
        struct fatbin fatbin;
        if (!fatbin_open(&fatbin, *input, SIZE_MAX))
            return;
        if (!runtime && fatbin_each_code(fatbin, is_device_runtime, NULL))
            runtime = input;
        else if (fatbin_each_code(fatbin, may_call_device_runtime, NULL))
            return;
    }
    for (; runtime && *runtime; runtime++)
        runtime[0] = runtime[1];
}
