# each: M in $MAJORS
image newer.fatbin cubin:75 ptx:75:9.5:zstd
steps=(register=newer.fatbin launch unregister)
expect keep '^launch' strict 13.0 $NEWEST $K/loads-$M-nvidia "${steps[@]}" <<<'launch: 222'

# The first load is the shim's question to the driver.
repaired='register: 0
  cuInit
  sm_90 gets new PTX 9.0: 0
  sm_90 gets new PTX 9.0: 0
launch: 0
unregister: 0'
expect strict 13.0 $NEWEST $K/loads-$M "${steps[@]}" <<<$repaired
expect strict 13.0 $NEWEST $K/loads-$M-static "${steps[@]}" <<<$repaired
PRELOAD=$SHIM expect strict 13.0 $NEWEST $K/loads-$M-nvidia "${steps[@]}" <<<$repaired
expect keep '^launch' strict 13.0 $NEWEST CUDASHIM_FALLBACK=stub $K/loads-$M "${steps[@]}" <<<'launch: 222'
