compiles() {
    drop 'cuInit|with 3|gets new PTX' loads CUDASHIM_JITLINK=$FAKE_JITLINK "$@"
}
image bare.ptx ptx:75:9.5:newer
image plain.fatbin ptx:80:9.5:newer
image special.fatbin ptx:90a:9.5:newer
expect compiles module=bare.ptx module-ex=plain.fatbin fatbinary=special.fatbin <<END
  nvJitLink -arch=sm_90
  nvJitLink gets PTX for sm_75
  sm_90 gets new cubin: 0
module: 0
  nvJitLink -arch=sm_90 -maxrregcount=40
  nvJitLink gets a fat binary for sm_80
  sm_90 gets new cubin: 0
module-ex: 0
  nvJitLink -arch=sm_90a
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
**  nvJitLink -arch=sm_90 -maxrregcount=40
  nvJitLink gets a fat binary for sm_75
  nvJitLink gets PTX for sm_75
  sm_90 gets new cubin: 0
link: 0
END

echo '// bogus instruction' >>bare.ptx
expect compiles STRICT_QUIET=1 module-file=bare.ptx <<END
module-file: 222
stderr: cudashim: bare.ptx has PTX 9.5, * and nvJitLink says: ptxas: bogus instruction. Install a driver for CUDA 13.5
END
