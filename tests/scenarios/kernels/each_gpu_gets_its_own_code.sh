image mixed.fatbin cubin:80 ptx:75:9.5:zstd ptx:90a:9.5 ptx:100f:9.5
expect drop 'with 3' loads STRICT_GPUS=86,90,75,103 library=mixed.fatbin <<END
  sm_86 gets new cubin for sm_80: 0
  sm_90 gets new PTX 9.0: 0
  sm_75 gets new PTX 9.0: 0
  sm_103 gets new PTX 9.0: 0
library: 0
END

# A module is only for the GPU of the context.
expect loads STRICT_GPUS=86,90 module=mixed.fatbin <<END
  sm_86 gets the program's cubin for sm_80: 0
module: 0
END
expect loads STRICT_GPUS=86 CUDA_FORCE_PTX_JIT=1 module=mixed.fatbin <<END
  sm_86 gets new PTX 9.0: 0
module: 0
END
