image newer.ptx ptx:75:9.5
image newer.fatbin ptx:90a:9.5:zstd
for step in module=newer.ptx library=newer.fatbin 'register=newer.fatbin launch'; do
    expect keep arch assembles $step <<<'  ptxas 13.5 -arch=sm_90*'
    expect keep arch assembles CUDASHIM_REPAIR=nvjitlink $step <<<'  nvJitLink *'
    expect jobs_of assembles CUDASHIM_REPAIR=lower $step <<<0
done
expect keep arch assembles STRICT_GPUS=90,80 library-file=newer.ptx module=newer.fatbin <<END
  ptxas 13.5 -arch=sm_90
  ptxas 13.5 -arch=sm_80
  ptxas 13.5 -arch=sm_90a
END
expect compiles STRICT_QUIET=1 'CUDASHIM_REPAIR= PTXAS' module=newer.ptx <<END
module: 222
stderr: cudashim: * it needs the compiler that CUDASHIM_REPAIR names. Install ptxas 13.5 or later *
END

for pair in 0:40=-maxrregcount=40 1:640=-maxrregcount=96 7:1=-O1 11:1=-g 13:1=-lineinfo 14:1=-dlcm=cg 32:128=--maxntid=128; do
    expect keep arch assembles option=${pair%%=*} module-ex=newer.ptx <<<"  ptxas 13.5 -arch=sm_90 ${pair#*=}"
done
expect jobs_of assembles option=19:1 module-ex=newer.ptx <<<0

# A large image is split among the cores that the process may use, or as option 34 says.
image large.fatbin ptx:75:9.5:zstd:large
expect keep arch assembles module=large.fatbin <<<"* --split-compile=$(($(nproc) < 32 ? $(nproc) : 32))"
expect keep arch assembles option=34:1 module-ex=large.fatbin <<<'* --split-compile=1'
on_one_core() {
    local shell=$BASHPID
    "$PYTHON" -c "import os; os.sched_setaffinity($shell, [min(os.sched_getaffinity(0))])"
    "$@"
}
expect keep arch on_one_core assembles module=large.fatbin <<<'* --split-compile=1'

# It compiles every image that a runtime may use, where nvJitLink stops after 4 MiB.
expect jobs_of assembles register=large.fatbin{,,,,,} launch <<<6

# A link is nvJitLink's. Without that, ptxas can still do a link of one text.
image linked.fatbin cubin:75
for step in link=newer.ptx link=newer.ptx,newer.ptx 'register=linked.fatbin,large.fatbin,newer.fatbin launch'; do
    expect keep arch assembles $step <<<'  nvJitLink -arch=sm_90*'
done
expect keep 'arch|new' assembles CUDASHIM_JITLINK= link=newer.ptx link=newer.ptx,newer.ptx <<END
  ptxas 13.5 -arch=sm_90 -maxrregcount=40
  sm_90 gets new cubin: 0
  sm_90 gets new PTX 9.0: 0
  sm_90 gets new PTX 9.0: 0
END
