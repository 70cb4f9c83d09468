/* What the generated kernels use. For the CPU, each of CUDA's functions is written out. */
#pragma once

typedef signed char s8;
typedef unsigned char u8;
typedef short s16;
typedef unsigned short u16;
typedef int s32;
typedef unsigned u32;
typedef long long s64;
typedef unsigned long long u64;

#define THREADS 256

#ifdef __CUDACC__
#define KERNEL(name) extern "C" __global__ void name(const u64 *in, u64 *out, u32 uniform)
#define THREAD threadIdx.x
#else
#include <stdlib.h>

#define KERNEL(name) extern "C" void name(const u64 *in, u64 *out, u32 uniform, int THREAD)
#define __device__

template <class T> static T min(T a, T b) { return a < b ? a : b; }
template <class T> static T max(T a, T b) { return a > b ? a : b; }
static u32 __umulhi(u32 a, u32 b) { return (u64)a * b >> 32; }
static s32 __mulhi(s32 a, s32 b) { return (s64)a * b >> 32; }
static u64 __umul64hi(u64 a, u64 b) { return (unsigned __int128)a * b >> 64; }
static s32 __popc(u32 a) { return __builtin_popcount(a); }
static s32 __clz(s32 a) { return a ? __builtin_clz(a) : 32; }
static u32 __funnelshift_l(u32 low, u32 high, u32 n) { return ((u64)high << 32 | low) << n % 32 >> 32; }
static u32 __sad(s32 a, s32 b, u32 c) { return (u32)max(a, b) - (u32)min(a, b) + c; }
static s32 __vimax_s32_relu(s32 a, s32 b) { return max(max(a, b), 0); }
static s32 __vimin_s32_relu(s32 a, s32 b) { return max(min(a, b), 0); }
static u32 halves(u16 low, u16 high) { return (u32)high << 16 | low; }
static u32 __vadd2(u32 a, u32 b) { return halves(a + b, (a >> 16) + (b >> 16)); }
static u32 __vsub2(u32 a, u32 b) { return halves(a - b, (a >> 16) - (b >> 16)); }
static u32 __vmaxs2(u32 a, u32 b) { return halves(max<s16>(a, b), max<s16>(a >> 16, b >> 16)); }
static u32 __vminu2(u32 a, u32 b) { return halves(min<u16>(a, b), min<u16>(a >> 16, b >> 16)); }
static u32 __byte_perm(u32 low, u32 high, u32 selector)
{
    u32 result = 0;
    for (int byte = 0; byte < 4; byte++)
        result |= (u32)(u8)(((u64)high << 32 | low) >> (selector >> 4 * byte & 7) * 8) << 8 * byte;
    return result;
}
#endif

template <class T> __device__ static T absolute(T a) { return a < 0 ? (T)-(u64)a : a; }
