# nvcc 12.9's PTX, under zstd, on a 12.0 driver whose judge is NVIDIA's ptxas of that release.
for name in answer sort; do
    expect strict 12.0 12.0 STRICT_PTXAS=$CACHE/ptxas-12.0/bin/ptxas $K/loads-12 module=$K/12/$name.fatbin <<END
  sm_90 gets new PTX 8.0: 0
module: 0
END
done

# It refuses an instruction that it does not know.
expect strict 12.0 12.0 STRICT_PTXAS=$CACHE/ptxas-12.0/bin/ptxas $K/loads-12 module=$NEW/newer.ptx <<END
  sm_90 gets new PTX 8.0: 218
  sm_90 gets the program's PTX 9.5: 222
module: 222
stderr: cudashim: * it needs newer instructions. *
END
