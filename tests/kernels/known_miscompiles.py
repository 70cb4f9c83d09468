"""known_miscompiles.py VERSION TARGET: runs a kernel of that PTX version for each guard of
ptx_guards.c, and prints the names of those that are wrong. With --text it prints their PTX."""

import ctypes
import sys

# The least target, the registers a, b and c, the right result r, and what computes it.
CASES = {
    "neg16": (35, [0x80, 0, 0], 0xFF80, """
        shl.b16 g, h, 8; neg.s16 g, g; shr.s16 g, g, 8; cvt.u32.u16 r, g;"""),
    "abs16": (35, [0x8000, 0, 0], 2**30, "abs.s16 g, h; mul.wide.s16 r, g, h;"),
    "sub16": (35, [0x8000, 0, 0], 2**30, "mov.b16 g, 0; sub.s16 g, g, h; mul.wide.s16 r, h, g;"),
    "negated_max": (35, [-5, 1, 2], 5, "neg.s32 r, a; max.s32 r, b, r; max.s32 r, r, c;"),
    "mixed_max": (35, [-5, 1, 2], -5, """
        setp.lt.s32 p, c, c; selp.u32 r, 1, 0, p; min.s32 r, r, a;
        setp.lt.s32 p, b, b; selp.s32 c, -1, 0, p; max.u32 r, r, c;"""),
    "added_high_half": (35, [7, 0, 0], 0xFB51BAFB, """
        mov.u32 r, 4; ld.param.u32 b, [minus_seven]; and.b32 a, a, 7;
        setp.eq.s32 p, a, 0; @p bra end; mul.hi.u32 b, b, -11218536; mov.u32 c, 0;
        again: add.s32 r, r, b; add.s32 c, c, 1; setp.lt.u32 p, c, a; @p bra again; end:"""),
    "two_comparisons": (35, [143, -100, 2], 143, """
        setp.gt.s32 p, a, b; @p bra greater; ld.global.u32 r, [at+8]; bra.uni end;
        greater: setp.gt.u32 p, a, b; @p bra above; min.u32 r, a, b; bra.uni end;
        above: mad.lo.s32 r, b, a, a; end:"""),
    "relu": (90, [15, 255, 0], -1, """
        max.s32.relu r, a, b; setp.eq.s32 p, r, b; selp.b32 r, -1, 0, p;"""),
    "packed_add": (90, [0, 0, 0], 49, """
        mov.b32 a, 21; mov.b32 b, 28; add.s16x2 r, a, b; cvt.s32.s16 r, r;"""),
    "high_half": (35, [0xF9, 0, 0], 0, """
        cvt.s16.s8 g, h; cvt.u32.u16 r, g; mov.b32 {g, h}, r; st.global.u16 [at+4], h;
        ld.volatile.global.u16 r, [at+4];"""),
    # Under a predicate that is false, no guard may change a register.
    "predicates": (35, [9, 1, 2], 2, """
        mov.b32 r, c; mov.b16 g, 0; setp.gt.s32 p, a, b; @!p neg.s16 g, h; @!p abs.s16 g, h;
        @!p sub.s16 g, 1, h; @!p max.s32 r, a, b; @!p mul.hi.u32 r, a, b; @!p cvt.u32.u16 r, h;
        @!p setp.lt.u32 p, a, b; cvt.u32.u16 a, g; add.s32 r, r, a; selp.b32 r, r, 0, p;"""),
}  # fmt: skip

KERNEL = """
.visible .entry {name}(.param .u64 words, .param .u32 minus_seven) {{
    .reg .b64 at; .reg .b32 a, b, c, r; .reg .b16 g, h; .reg .pred p;
    ld.param.u64 at, [words]; cvta.to.global.u64 at, at;
    mov.u32 r, %tid.x; mad.wide.u32 at, r, 4, at;
    ld.global.u32 a, [at]; ld.global.u32 b, [at+4]; ld.global.u32 c, [at+8];
    ld.global.u16 h, [at+12];
    {body}
    st.global.u32 [at], r;
    ret;
}}
"""

version, target = sys.argv[1], int(sys.argv[2])
cases = {name: case for name, case in CASES.items() if case[0] <= target}
text = f".version {version}\n.target sm_{target}\n.address_size 64\n"
text += "".join(KERNEL.format(name=name, body=case[3]) for name, case in cases.items())
if "--text" in sys.argv:
    print(text)
    sys.exit()

driver = ctypes.CDLL("libcuda.so.1")


def call(name, *arguments):
    if status := getattr(driver, name)(*arguments):
        sys.exit(f"{name}: {status}")


context, module, kernel, memory = (ctypes.c_void_p() for _ in range(4))
call("cuInit", 0)
call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
call("cuCtxSetCurrent", context)
call("cuModuleLoadData", ctypes.byref(module), text.encode())
call("cuMemAlloc_v2", ctypes.byref(memory), ctypes.c_size_t(16))
minus_seven = ctypes.c_int(-7)
parameters = (ctypes.c_void_p * 2)(ctypes.addressof(memory), ctypes.addressof(minus_seven))
for name, (_, registers, right, _) in cases.items():
    words = (ctypes.c_uint32 * 4)(*registers, registers[0])
    call("cuModuleGetFunction", ctypes.byref(kernel), module, name.encode())
    call("cuMemcpyHtoD_v2", memory, words, ctypes.c_size_t(16))
    call("cuLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, parameters, None)
    call("cuMemcpyDtoH_v2", words, memory, ctypes.c_size_t(16))
    if words[0] != right % 2**32:
        print(name)
print("done")
