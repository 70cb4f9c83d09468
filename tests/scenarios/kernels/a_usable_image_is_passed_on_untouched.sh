# The PTX of the first is corrupt, so decompressing it would show.
image machine.fatbin ptx:75:9.5:zstd:corrupt cubin:86 cubin:90
image older.fatbin cubin:75 ptx:75:9.0:zstd
image older.ptx ptx:75:8.0
expect loads CUDASHIM_LOG=warn module=machine.fatbin library=older.fatbin link=older.ptx \
    register=machine.fatbin launch <<END
  sm_90 gets the program's cubin for sm_90: 0
module: 0
  sm_90 gets the program's PTX 9.0: 0
  with 3 options, and a log of 400 bytes
library: 0
  sm_90 gets the program's PTX 8.0: 0
  sm_90 gets the program's cubin: 0
link: 0
register: 0
  cuInit
  sm_90 gets the program's cubin for sm_90: 0
launch: 0
END
expect keep 'lib(zstd|lz4|nvJit)' merged loads CUDASHIM_LOG=info STRICT_QUIET=1 module=machine.fatbin \
    library=older.fatbin </dev/null
