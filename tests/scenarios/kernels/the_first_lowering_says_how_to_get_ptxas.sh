image newer.ptx ptx:75:9.5
image packed.fatbin ptx:75:8.0:zstd
tells() {
    drop ': 0$' telling 13.0 $NEWEST_13 STRICT_QUIET=1 "$@"
}
expect tells $K/loads-13 module-file=newer.ptx module-file=newer.ptx <<END
stderr: cudashim: newer.ptx has PTX 9.5, which was lowered for the CUDA 13.0 driver. That older compiler has bugs that can give wrong results. Install ptxas 13.5 or later (cudashim install compiler)
END
expect tells $K/loads-13 link=newer.ptx,newer.ptx <<<'stderr: cudashim: * Install nvJitLink 13.5 or later *'

# Neither a user who chose it nor code that is only decompressed gets the line.
expect tells CUDASHIM_REPAIR=lower $K/loads-13 module=newer.ptx
expect telling 12.0 12.0 STRICT_QUIET=1 $K/loads-12 module=packed.fatbin <<<'module: 0'
