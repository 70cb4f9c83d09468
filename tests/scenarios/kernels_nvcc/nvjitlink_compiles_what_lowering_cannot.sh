compiles() {
    drop 'cuInit|with 3' loads STRICT_PTXAS=$CACHE/nvcc-13/bin/ptxas CUDASHIM_JITLINK=$JITLINK "$@"
}
for step in module={$NEW/newer.ptx,$NEW/newer.fatbin} {module-ex,module-file,library,runtime-library}=$NEW/newer.ptx; do
    expect compiles $step <<END
  sm_90 gets new cubin: 0
${step%=*}: 0
END
done

expect compiles STRICT_GPUS=90,75,86 library=$NEW/newer.fatbin <<END
  sm_90 gets new cubin for sm_90: 0
  sm_75 gets new cubin for sm_75: 0
  sm_86 gets new cubin for sm_86: 0
library: 0
END

# It takes over a link, with the inputs that came before and those that come after.
expect compiles link=$NEW/caller.ptx,$NEW/callee-newer.ptx <<END
  sm_90 gets new cubin: 0
link: 0
END
expect compiles link-files=$NEW/callee-newer.fatbin,$NEW/caller.ptx <<END
  sm_90 gets new cubin: 0
link-files: 0
END

# The driver's linker refuses these cubins. Only nvJitLink can tell that the second is for sm_90a.
for cubin in $NEW/callee-sm90{,a}.cubin; do
    expect keep '^link' compiles link=$cubin,$NEW/caller.ptx <<<'link: 0'
done
expect keep '^link' compiles link=$NEW/caller-ptx90a.ptx,$NEW/callee-newer.ptx <<<'link: 0'
expect keep 'new' compiles STRICT_GPUS=120 module=$NEW/grouped.fatbin <<<'  sm_120 gets new cubin: 0'

# On a damaged image it prints a line of its own, or crashes.
for method in lz4 zstd; do
    image corrupt.fatbin ptx:75:9.5:$method:corrupt
    expect compiles module=corrupt.fatbin <<END
module: 200
stderr: cudashim: * cannot be repaired: it is damaged, and nvJitLink *
END
done

sed 's/ret;/bogus;/' $NEW/newer.ptx >wrong.ptx
expect compiles STRICT_QUIET=1 module-file=wrong.ptx <<END
module-file: 222
stderr: cudashim: wrong.ptx has PTX 9.5, * and nvJitLink says: *. Install a driver for CUDA 13.5
END
