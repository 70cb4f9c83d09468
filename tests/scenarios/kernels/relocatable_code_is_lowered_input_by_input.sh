image linked.fatbin cubin:75
image first.fatbin cubin:75 ptx:75:9.5:zstd
image second.fatbin cubin:75 ptx:80:8.8:lz4
expect drop 'with 3' loads library=linked.fatbin,first.fatbin,second.fatbin <<END
  sm_90 gets new PTX 9.0: 0
  sm_90 gets new PTX 8.8: 0
library: 0
END
expect loads STRICT_QUIET=1 register=linked.fatbin,first.fatbin,second.fatbin launch <<END
register: 0
launch: 0
END
expect drop 'with 3' loads STRICT_GPUS=75 library=linked.fatbin,first.fatbin <<END
  sm_75 gets the program's cubin for sm_75: 0
library: 0
END
