# becomes GPU 'VERSION TARGET ORIGINAL' ENTRY...
becomes() {
    local expected
    read -ra expected <<<$2
    image some.fatbin "${@:3}"
    expect retargets STRICT_GPUS=$1 STRICT_SHOWS=1 module=some.fatbin <<END
    .version ${expected[0]}
    .target sm_${expected[1]}
    .weak .global .b8 cudashim_original_target[${expected[2]}];
  sm_$1 gets new PTX ${expected[0]}: 0
module: 0
END
}
becomes 90 '8.7 90 100' ptx:120:8.8 cubin:100 ptx:100:8.7:zstd
becomes 90 '9.0 90 120' ptx:120:9.5:lz4
becomes 90 '8.8 90a 120' ptx:120f:8.8
becomes 80 '8.0 80 90' ptx:90a:8.0
# PTX 8.0 does not know sm_120.
becomes 120 '9.0 120a 90' cubin:80 ptx:90a:8.0

# Its other targets stay.
printf '// a comment\n.version 8.8 .target sm_120, /* why */ debug\n.address_size 64 // no line end' >debug.ptx
expect retargets STRICT_SHOWS=1 module=debug.ptx <<END
    .version 8.8
    .target sm_90, debug
    .address_size 64 // no line end
    .weak .global *
  sm_90 gets new PTX 8.8: 0
module: 0
END
