repaired() {
    $CACHE/nvcc-$NEW_NVCC_RELEASE/bin/ptxas -arch=sm_90 -o /dev/null typed.ptx &&
        loads STRICT_QUIET=1 STRICT_PTXAS=$CACHE/nvcc-13/bin/ptxas module-file=typed.ptx
}
while read -r start; do
    printf '%b\n.address_size 64\n.entry answer() { ret; }\n' "$start" >typed.ptx
    expect repaired <<<'module-file: 0'
done <<'END'
#line 1 "a.ptx"\n.version 9.5\n.target sm_75
# 1 "a.ptx" 1 3\n.version 9.5\n# 3 "b.ptx"\n.target sm_75
\x1a\f/*/ x */.version 000009.000005.target sm_075
.version 9.5\n.target sm_100, texmode_independent, sm_80
.version 9.5\n.target sm_100\n.target compute_80
END

# Each form of an access to a volatile local. Comments and strings stay as they are.
cat >typed.ptx <<'END'
.version 9.5
.target sm_75
.address_size 64
.file 1 "st.volatile.local.u32 [a], b;"
.entry answer() {
    .local .align 16 .b8 cells[32];
    .reg .u64 at; .reg .u32 a, b; .reg .pred p;
    mov.u64 at, cells; setp.eq.u64 p, at, 0; // ld.volatile.local.u32 a, [at];
    st.volatile.local.u32 [cells], 1; st.local.volatile.u32 [ cells + 4 ], 2;
again: @!p ld.volatile.local.v2.u32 {a, b}, [at+8];
    @p
    st.volatile.local.u32 /* here */ [at+-4], a;
    ld.volatile.local.u32 a, [16];
    ret;
}
END
expect repaired <<<'module-file: 0'
expect grep -o 'cvta.local.*' judged.ptx <<'END'
cvta.local.u64 * st.volatile.u32 [%cudashim_address], 1; } { * 0 + 4 ; cvta.local.u64 * st.volatile.u32 [%cudashim_address], 2; }
cvta.local.u64 * @!p ld.volatile.v2.u32 {a, b}, [%cudashim_address]; }
cvta.local.u64 * @p
cvta.local.u64 * ld.volatile.u32 a, [%cudashim_address]; }
END
expect grep -c volatile.local judged.ptx <<<2
expect loads STRICT_QUIET=1 STRICT_PTXAS=$CACHE/nvcc-13/bin/ptxas module=$NEW/arithmetic.ptx <<<'module: 0'
