image packed.fatbin cubin:90:zstd
expect keep ^module strict 12.0 12.0 CUDASHIM_FALLBACK=stub $K/loads-12 module=packed.fatbin <<<'module: 200'
expect strict 12.0 12.0 $K/loads-12 module=packed.fatbin register=packed.fatbin launch <<END
  sm_90 gets new cubin for sm_90: 0
module: 0
register: 0
  cuInit
  sm_90 gets new cubin for sm_90: 0
launch: 0
END
expect strict 12.4 12.0 $K/loads-12 module=packed.fatbin <<END
  sm_90 gets the program's cubin for sm_90: 0
module: 0
END
