image bare.ptx ptx:75:9.5:newer
image plain.fatbin ptx:75:9.5 ptx:80:9.5:newer ptx:100:9.5
image special.fatbin ptx:90a:9.5:newer
expect compiles module=bare.ptx module-ex=plain.fatbin fatbinary=special.fatbin <<END
  nvJitLink -arch=sm_90 -Xptxas=--enable-func-clone-sc=true
  nvJitLink gets PTX for sm_75
  sm_90 gets new cubin: 0
module: 0
  nvJitLink -arch=sm_90 -Xptxas=--enable-func-clone-sc=true -maxrregcount=40
  nvJitLink gets a fat binary for sm_80
  sm_90 gets new cubin: 0
module-ex: 0
  nvJitLink -arch=sm_90a -Xptxas=--enable-func-clone-sc=true
  nvJitLink gets a fat binary for sm_90a
  sm_90 gets new cubin: 0
fatbinary: 0
END

# Relocatable code is linked from its inputs, and not from the machine code for another GPU.
image linked.fatbin cubin:75
image first.fatbin ptx:75:9.5
expect compiles register=linked.fatbin,first.fatbin,plain.fatbin launch <<END
register: 0
  nvJitLink -arch=sm_90
  nvJitLink gets a fat binary for sm_75
  nvJitLink gets a fat binary for sm_80
**  sm_90 gets new cubin for sm_90: 0
launch: 0
END

expect compiles link=first.fatbin,bare.ptx <<END
  nvJitLink -arch=sm_90 -maxrregcount=40
  nvJitLink gets a fat binary for sm_75
  nvJitLink gets PTX for sm_75
  sm_90 gets new cubin: 0
link: 0
END

# One input for sm_90a makes it a link for sm_90a, wherever it comes. So does the option 9, the target.
for step in {link=,register=linked.fatbin\,}{special.fatbin\,first.fatbin,first.fatbin\,special.fatbin}; do
    expect keep arch compiles $step launch <<<'  nvJitLink -arch=sm_90a*'
done
expect keep arch compiles option=9:0x1005a link=bare.ptx <<<'  nvJitLink -arch=sm_90a'

# Option 1 asks that a block of so many threads can be launched.
for pair in 1024=64 640=96 513=96 512=128 257=168; do
    expect keep arch compiles option=1:${pair%=*} module-ex=bare.ptx link=bare.ptx <<END
  nvJitLink -arch=sm_90 * -maxrregcount=${pair#*=}
  nvJitLink -arch=sm_90 -maxrregcount=${pair#*=}
END
done
expect keep arch compiles option=1:256 module-ex=bare.ptx <<<'  nvJitLink -arch=sm_90 -Xptxas=--enable-func-clone-sc=true'

# Before 13.3 it cannot give a kernel its own copy of a function. A link never had one.
image early.ptx ptx:75:9.1
expect keep arch compiles CUDASHIM_JITLINK=$K/old-jitlink module=early.ptx module-ex=early.ptx option=7:4 link=early.ptx <<END
  nvJitLink -arch=sm_90 -maxrregcount=64
  nvJitLink -arch=sm_90 -maxrregcount=40
  nvJitLink -arch=sm_90
stderr: cudashim: nvJitLink 13.1 must hold kernels to 64 registers, * Install ptxas *
END

# An embedded copy needs the program that runs it.
embedded() {
    jobs_of strict 13.0 $NEWEST_13 CUDASHIM_JITLINK=$FAKE_JITLINK "$@" $K/loads-13-static module=early.ptx
}
expect embedded <<<$'0\nstderr: cudashim: nvJitLink needs the program cudashim-jitlink, *'
expect embedded PATH=$B/lib/cudashim <<<1

echo '// bogus instruction' >>bare.ptx
expect compiles STRICT_QUIET=1 module-file=bare.ptx <<END
module-file: 222
stderr: cudashim: bare.ptx has PTX 9.5, * and nvJitLink says: bogus instruction. Install a driver for CUDA 13.5
END
