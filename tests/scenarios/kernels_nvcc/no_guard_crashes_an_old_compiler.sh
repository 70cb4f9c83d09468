# A driver's compiler runs inside the program. These two crashed on a branch that follows an identity of lop3.
cat >branch.ptx <<'END'
.version 9.5
.target sm_90
.address_size 64
.entry answer(.param .u64 words) {
    .reg .b64 at, wide; .reg .b32 a, b; .reg .pred p;
    ld.param.u64 at, [words]; ld.global.u32 a, [at]; ld.global.u32 b, [at+4]; ld.global.u64 wide, [at+8];
    min.u32 a, a, b; setp.eq.s32 p, a, 0; @p bra end;
    cvt.s64.s8 wide, wide;
end: st.global.u64 [at], wide;
}
END
for pair in 12.9=nvcc-12 13.0=nvcc-13; do
    strict ${pair%=*} 12.0 STRICT_PTXAS=$CACHE/${pair#*=}/bin/ptxas $K/loads-12 module=branch.ptx >/dev/null
    expect $CACHE/${pair#*=}/bin/ptxas -arch=sm_90 -o /dev/null judged.ptx
done
