image newer.ptx ptx:75:8.8
# A driver before 12.4 gives its verdict only to a call that fails.
expect drop 'cuInit|a call fails' strict 12.0 12.0 $K/loads-12 runtime-library=newer.ptx runtime-unload <<END
  sm_90 gets new PTX 8.0: 0
runtime-library: 0
runtime-unload: 0
END
