image later.fatbin cubin:120 ptx:120:9.0:zstd
image later.ptx ptx:120:9.0
image newer.fatbin ptx:120:9.5
image linked.fatbin cubin:120

for step in module=later.ptx module-ex=later.fatbin module-file=later.ptx fatbinary=newer.fatbin \
    library=later.fatbin library=linked.fatbin,later.fatbin,newer.fatbin library-file=later.ptx \
    runtime-library=later.fatbin link=later.ptx,newer.fatbin link-files=later.fatbin; do
    expect keep '^[a-z]' retargets $step <<<"${step%=*}: 0"
done
expect keep '^launch' retargets register=later.fatbin register=linked.fatbin,later.fatbin launch <<<'launch: 0'
for program in static_11 static_12; do
    PRELOAD=$SHIM expect strict 13.0 none STRICT_QUIET=1 CUDASHIM_RETARGET=1 $T/$program later.fatbin <<<'*: 0'
done
PRELOAD=$SHIM expect strict 13.0 none STRICT_QUIET=1 CUDASHIM_RETARGET=1 BEFORE_LOOKUP=1 $T/static_11 later.fatbin <<<'*: 0'

# PTX that is newer than the driver goes to nvJitLink, for the GPU that is here.
expect keep 'arch|^module' compiles CUDASHIM_RETARGET=1 module=newer.fatbin <<END
*nvJitLink -arch=sm_90*
module: 0
END

# Each kind of GPU gets its own code, and one that had some keeps it.
image mixed.fatbin cubin:100 ptx:100:9.0
expect retargets STRICT_GPUS=80,100,90 library=mixed.fatbin <<END
  sm_80 gets new PTX 9.0: 0
  sm_100 gets new cubin for sm_100: 0
  sm_90 gets new PTX 9.0: 0
library: 0
END
