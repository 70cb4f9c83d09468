# lowered DRIVER PTXAS GPU: prints each statement that stands in place of another. A real ptxas must take them.
lowered() {
    strict $1 11.0 STRICT_PTXAS=$CACHE/ptxas-$2/bin/ptxas STRICT_GPUS=$3 $K/loads-11 module=kernels.ptx | grep -x 'module: 0' >status
    cmp <(wc -l <kernels.ptx) <(wc -l <judged.ptx)
    grep -o '{ .reg .b32 %cudashim[^}]*}' judged.ptx | sed -E 's/\.reg [^;]*;//g; s/%cudashim_//g; s/^\{ *//; s/ *\}$//; s/  +/ /g'
}
known 9.5 90 >kernels.ptx
expect lowered 13.0 13.5 90 <<'END'
mul.lo.s16 g, g, -1;
cvt.s32.s16 word, h; abs.s32 word, word; cvt.u16.u32 g, word;
mul.lo.s16 half, h, -1; add.s16 g, g, half;
max.s32 r, b, r; prmt.b32 r, r, 0, 0x3210;
max.s32 r, r, c; prmt.b32 r, r, 0, 0x3210;
min.s32 r, r, a; prmt.b32 r, r, 0, 0x3210;
max.u32 r, r, c; prmt.b32 r, r, 0, 0x3210;
mul.hi.u32 b, b, -11218536; prmt.b32 b, b, 0, 0x3210;
prmt.b32 word, a, 0, 0x3210; setp.gt.u32 p, word, b;
min.u32 r, a, b; prmt.b32 r, r, 0, 0x3210;
max.s32.relu r, a, b; prmt.b32 r, r, 0, 0x3210;
add.s16x2 r, a, b; prmt.b32 r, r, 0, 0x3210;
prmt.b32 word, r, 0, 0x3210; mov.b32 {g, h
@!p mul.lo.s16 g, h, -1;
cvt.s32.s16 word, h; abs.s32 word, word; @!p cvt.u16.u32 g, word;
mul.lo.s16 half, h, -1; @!p add.s16 g, 1, half;
@!p max.s32 r, a, b; @!p prmt.b32 r, r, 0, 0x3210;
@!p mul.hi.u32 r, a, b; @!p prmt.b32 r, r, 0, 0x3210;
prmt.b32 word, a, 0, 0x3210; @!p setp.lt.u32 p, word, b;
END

# The oldest GPUs have the identity too.
known 7.8 35 >kernels.ptx
expect keep '^mul.hi' lowered 11.0 11.8 35 <<<'mul.hi.u32 b, b, -11218536; prmt.b32 b, b, 0, 0x3210;'

# Instructions as people write them. Comments and strings stay as they are.
cat >kernels.ptx <<'END'
.version 7.8
.target sm_75
.address_size 64
.file 1 "neg.s16 a, b;"
.entry answer() {
    .reg .s16 h; .reg .v2 .s32 min; .reg .pred p, q; // neg.s16 h, h;
    .loc 1 2 3
here: @ ! p neg.s16/* max.s32 a, b, c; */h,h;abs.s16 h,-(2+3); min.s32 min.x,min.y,1;
    setp.lt.s32 p|q, min.x, 5; setp.hs.and.u32 p|q, min.x, 5, !q;
    @p bra here;
}
END
expect lowered 11.0 11.8 80 <<'END'
@ ! p mul.lo.s16 h, h, -1;
cvt.s32.s16 word, -(2+3); abs.s32 word, word; cvt.u16.u32 h, word;
min.s32 min.x,min.y,1; prmt.b32 min.x, min.x, 0, 0x3210;
prmt.b32 word, min.x, 0, 0x3210; setp.hs.and.u32 p|q, word, 5, !q;
END
