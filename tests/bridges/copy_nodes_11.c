/* The nine forms of a one-dimensional copy node, over the one that the 11.0 runtime has. */
#include "model.h"

#define HANDLE ((void *)0x60)
#define NODE ((cudaGraphNode_t)0x80)

enum form { ADD, SET, SET_IN_EXECUTABLE, FORM_COUNT };

static char host[16], symbol[16];
static cudaGraphNode_t added, after[2];
static struct cudaMemcpy3DParms got;

/* Calls a form of cudaGraphAddMemcpyNodeSUFFIX, with the arguments that follow the node's. */
#define CALL(form, suffix, ...)                                                                    \
    ((form) == ADD   ? cudaGraphAddMemcpyNode##suffix(&added, HANDLE, after, 2, __VA_ARGS__)       \
     : (form) == SET ? cudaGraphMemcpyNodeSetParams##suffix(NODE, __VA_ARGS__)                     \
                     : cudaGraphExecMemcpyNodeSetParams##suffix(HANDLE, NODE, __VA_ARGS__))

static void start(enum form form)
{
    model_start("11.0", "11.0", "bridge");
    if (form == ADD)
        copy_argument("cudaGraphAddMemcpyNode", 4, &got, sizeof got);
    else if (form == SET)
        copy_argument("cudaGraphMemcpyNodeSetParams", 1, &got, sizeof got);
    else
        copy_argument("cudaGraphExecMemcpyNodeSetParams", 2, &got, sizeof got);
}

static void assert_copy(enum form form, void *to, void *from, enum cudaMemcpyKind kind)
{
    if (form == ADD)
        ASSERT_SENT("cudaGraphAddMemcpyNode", 0, (uintptr_t)&added, (uintptr_t)HANDLE,
                    (uintptr_t)after, 2);
    else if (form == SET)
        ASSERT_SENT("cudaGraphMemcpyNodeSetParams", 0, (uintptr_t)NODE);
    else
        ASSERT_SENT("cudaGraphExecMemcpyNodeSetParams", 0, (uintptr_t)HANDLE, (uintptr_t)NODE);
    ck_assert_ptr_eq(got.dstPtr.ptr, to);
    ck_assert_ptr_eq(got.srcPtr.ptr, from);
    ck_assert(got.extent.width == 8 && got.extent.height == 1 && got.extent.depth == 1);
    ck_assert_int_eq(got.kind, kind);
}

TEST_LOOP(a_copy_keeps_its_ends_and_its_size, FORM_COUNT)
{
    start(_i);
    void *device = (void *)(SYMBOL_ADDRESS + 4);
    ck_assert_works(CALL(_i, 1D, host, device, 8, cudaMemcpyDefault));
    assert_copy(_i, host, device, cudaMemcpyDefault);
    ck_assert_works(CALL(_i, ToSymbol, symbol, host, 8, 4, cudaMemcpyHostToDevice));
    assert_copy(_i, device, host, cudaMemcpyHostToDevice);
    ck_assert_works(CALL(_i, FromSymbol, host, symbol, 8, 4, cudaMemcpyDeviceToHost));
    assert_copy(_i, host, device, cudaMemcpyDeviceToHost);
}

TEST_LOOP(an_offset_past_the_symbol_is_refused, FORM_COUNT)
{
    start(_i);
    ck_assert_fails(CALL(_i, ToSymbol, symbol, host, 1, sizeof symbol + 1, cudaMemcpyDefault),
                    cudaErrorInvalidValue);
    ck_assert_fails(CALL(_i, FromSymbol, host, symbol, 1, SIZE_MAX, cudaMemcpyDefault),
                    cudaErrorInvalidValue);
}
