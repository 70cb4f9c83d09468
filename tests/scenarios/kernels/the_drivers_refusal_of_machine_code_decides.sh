image both.fatbin cubin:80 cubin:90 ptx:80:9.5:zstd
for machine in STRICT_GPUS=87 CUDA_FORCE_JIT=1; do
    for step in {module,module-file,module-ex,library,library-file,runtime-library,link}=both.fatbin \
        'register=both.fatbin launch'; do
        expect keep ': [1-9]' loads $machine STRICT_QUIET=1 CUDASHIM_FALLBACK=stub $step <<<'*: 222**'
        expect keep ': [1-9]' loads $machine STRICT_QUIET=1 $step </dev/null
        expect keep ': [1-9]' compiles $machine STRICT_QUIET=1 $step </dev/null
    done
done

expect keep 'nvJitLink gets' compiles STRICT_GPUS=87 module=both.fatbin <<<'  nvJitLink gets a fat binary*'
expect jobs_of compiles CUDA_FORCE_PTX_JIT=1 register=both.fatbin launch register=both.fatbin launch <<<0

# A driver that takes such code is asked once.
expect drop 'with 3' loads STRICT_GPUS=86 library=both.fatbin library=both.fatbin <<END
  sm_86 gets the program's cubin for sm_80: 0
  sm_86 gets the program's cubin for sm_80: 0
library: 0
  sm_86 gets the program's cubin for sm_80: 0
library: 0
END
expect keep 'fails' strict 12.0 12.0 STRICT_GPUS=86 $K/loads-12 library=both.fatbin </dev/null

# sm_101 is a family of its own.
for pair in 101=100f 103=101f; do
    image family.fatbin ptx:90:9.5 ptx:${pair#*=}:9.5
    expect keep 'gets a fat' compiles STRICT_GPUS=${pair%=*} module=family.fatbin <<<'  nvJitLink gets a fat binary for sm_90'
done
