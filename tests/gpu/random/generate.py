"""generate.py SEED COUNT: prints random integer kernels, for nvcc and for a C++ compiler alike.

None has undefined behaviour: arithmetic that could overflow is unsigned, a shift's count is masked,
and a divisor is positive. arithmetic.h has what the two compilers must be told differently.
"""

import random
import sys

BITS = {"s8": 8, "u8": 8, "s16": 16, "u16": 16, "s32": 32, "u32": 32, "s64": 64, "u64": 64}
TYPES = [*BITS, "s16", "s32", "s32", "s32", "u32", "u32"]
EDGES = [0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 127, 128, 255, 32767, 32768, 65535, 2**31 - 1, 2**31]
VARIABLES = "abcdef"

# {t} is a type, {u} the unsigned type that its arithmetic is done in, and each {} an operand.
FORMS = [
    *[f"({{u}}){{}} {sign} ({{u}}){{}}" for sign in "++--*&|^"],
    *["-({u}){}", "-({u}){}", "~{}", "{}", "absolute(({t}){})", "({t}){} / {divisor}"],
    *[
        "abs((s16){})",
        "({t}){} % {divisor}",
        "({t}){} / ({t})({} & 63 | 1)",
        "({u}){} << ({} & {mask})",
    ],
    *["({t}){} >> ({} & {mask})", "({u}){} << {shift}", "({t}){} >> {shift}"],
    *["min(({t}){}, ({t}){})", "max(({t}){}, ({t}){})"] * 3,
    *["{condition} ? ({t}){} : ({t}){}", "{condition}", "(u64)(s32){} * (s32){}"],
    *["__umulhi({}, {})", "__mulhi({}, {})", "__umul64hi({}, {})", "(u64)(u32){} * (u32){} >> 32"],
    *["__popc({})", "__clz({})", "__byte_perm({}, {}, {selector})", "__funnelshift_l({}, {}, {})"],
    *["__vadd2({}, {})", "__vsub2({}, {})", "__vmaxs2({}, {})", "__vminu2({}, {})"],
    *["__vimax_s32_relu({}, {})", "__vimin_s32_relu({}, {})", "__sad({}, {}, {})"],
]


def condition(depth):
    kind, sign = random.choice(TYPES), random.choice(["<", "<=", ">", ">=", "==", "!="])
    return f"(({kind}){expression(depth)} {sign} ({kind}){expression(depth)})"


def expression(depth):
    if depth <= 0 or random.random() < 0.15:
        if random.random() < 0.8:
            return random.choice([*VARIABLES, "uniform"])
        number = random.choice([*EDGES, random.getrandbits(32)])
        return f"({random.choice(TYPES)})({random.choice(['', '-'])}{number}LL)"
    form, kind = random.choice(FORMS), random.choice(TYPES)
    bits = max(BITS[kind], 32)
    text = form.format(
        *(expression(depth - 1) for _ in range(form.count("{}"))),
        t=kind,
        u=f"u{bits}",
        mask=bits - 1,
        shift=random.choice([1, 8, 15, 16, 24, bits - 1]),
        divisor=random.choice([2, 3, 7, 10, 100]),
        selector=random.getrandbits(16) & 0x7777,
        condition=condition(depth - 1) if "{condition}" in form else "",
    )
    return f"({kind})({text})"


def statement(depth):
    shape, variable = random.random(), random.choice(VARIABLES)
    if depth and shape < 0.2:
        return f"if {condition(0)} {{ {statement(depth - 1)} }} else {{ {statement(depth - 1)} }}"
    if depth and shape < 0.3:
        step = f"{variable} = (u64){variable} + {expression(1)};"
        return f"for (int n = {expression(0)} & 7; n > 0; n--) {{ {step} }}"
    return f"{variable} = {expression(random.randint(1, 3))};"


random.seed(sys.argv[1])
print('#include "arithmetic.h"')
for number in range(int(sys.argv[2])):
    print(f"KERNEL(k{number}) {{")
    for index, name in enumerate(VARIABLES):
        print(f"    {random.choice(TYPES)} {name} = in[{index} * THREADS + THREAD];")
    for _ in range(4):
        print("   ", statement(2))
    for index, name in enumerate(VARIABLES):
        print(f"    out[{index} * THREADS + THREAD] = {name};")
    print("}")
