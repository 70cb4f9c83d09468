image newer.ptx ptx:75:9.5
image newer.fatbin ptx:75:9.5:zstd
for step in module=newer.ptx library=newer.fatbin link=newer.ptx 'register=newer.fatbin launch'; do
    expect keep 'new (PTX|cubin)' compiles $step <<<'  sm_90 gets new cubin*: 0**'
    expect keep 'nvJitLink|new PTX' compiles 'CUDASHIM_REPAIR= Lower' $step <<<'  sm_90 gets new PTX 9.0: 0**'
    expect keep 'new PTX' loads $step <<<'  sm_90 gets new PTX 9.0: 0**'
done
expect loads STRICT_QUIET=1 CUDASHIM_REPAIR=nvJitLink module=newer.ptx <<END
module: 222
stderr: cudashim: * it needs the compiler that CUDASHIM_REPAIR names. Install nvJitLink 13.5 or later *
END

# What nvJitLink refuses is lowered.
{ cat newer.ptx && echo '// bogus instruction'; } >odd.ptx
expect keep 'new PTX|^[a-z]' compiles module=odd.ptx link=newer.ptx,odd.ptx <<END
  sm_90 gets new PTX 9.0: 0
module: 0
  sm_90 gets new PTX 9.0: 0
  sm_90 gets new PTX 9.0: 0
link: 0
END

# Only the driver can bind symbols to the host's addresses, which option 19 counts.
expect jobs_of compiles option=19:1 module-ex=newer.ptx link=newer.ptx <<<0
# A driver is not meant to load the machine code of a later major.
expect jobs_of strict 12.4 12.0 CUDASHIM_JITLINK=$FAKE_JITLINK $K/loads-12 module=newer.ptx <<<0

# Of images that may never be used, 4 MiB are compiled, unless the setting asks for all.
image large.fatbin ptx:75:9.5:zstd:large
expect jobs_of compiles register=large.fatbin{,,,,,} launch <<<4
expect jobs_of compiles CUDASHIM_REPAIR=nvjitlink register=large.fatbin{,,,,,} launch <<<6

# `pip install --target` can put it in the user's store.
mkdir -p .local/share/cudashim/nvidia/cu13
ln -s $FAKE_JITLINK .local/share/cudashim/nvidia/cu13/lib
expect jobs_of loads HOME=$PWD module=newer.ptx <<<1
