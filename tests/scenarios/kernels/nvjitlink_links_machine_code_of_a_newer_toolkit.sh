image own.ptx ptx:75:9.0
image newer.cubin cubin:90:newer
image newer.fatbin cubin:90:newer:zstd
for input in newer.cubin newer.fatbin; do
    expect keep 'nvJitLink|^link' compiles link=own.ptx,$input <<END
  nvJitLink -arch=sm_90 -maxrregcount=40
  nvJitLink gets PTX for sm_75
  nvJitLink gets a *
link: 0
END
    expect loads STRICT_QUIET=1 link=own.ptx,$input <<END
link: 209
stderr: cudashim: the CUDA 13.0 driver's linker refused the machine code in * Install nvJitLink 13.* or later *
END
done

image own.cubin cubin:90
expect jobs_of compiles link=own.cubin,own.ptx <<<0
image other.cubin cubin:80:newer
expect compiles STRICT_QUIET=1 link=other.cubin <<END
link: 209
stderr: cudashim: * has no code for this GPU, *
END
