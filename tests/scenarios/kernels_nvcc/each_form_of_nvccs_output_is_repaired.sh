PTXAS=STRICT_PTXAS=$CACHE/nvcc-13/bin/ptxas
for file in default.ptx nvrtc.ptx {default,lz4,plain}.fatbin; do
    expect loads $PTXAS module=$NEW/$file <<END
  sm_90 gets new PTX 9.0: 0
module: 0
END
done
expect loads module=$NEW/grouped.fatbin <<END
  sm_90 gets new cubin for sm_90: 0
module: 0
END
expect loads $PTXAS STRICT_GPUS=120 module=$NEW/grouped.fatbin <<END
  sm_120 gets new PTX 9.0: 0
module: 0
END

# Whole programs. The fake runtime copies no result back.
for build in shared shared-rdc shared-newer shared-rdc-newer; do
    expect strict 13.0 $NEWEST_13 STRICT_QUIET=1 $NEW/answer-$build <<<$'error 222\nexit: 1'
    PRELOAD=$SHIM expect strict 13.0 $NEWEST_13 STRICT_QUIET=1 $PTXAS CUDASHIM_JITLINK=$JITLINK \
        $NEW/answer-$build <<<'0 0'
done

# nvcc -rdc with PTX alone adds the device runtime's machine code, whether or not it is called.
PRELOAD=$SHIM expect strict 13.0 $NEWEST_13 STRICT_QUIET=1 $PTXAS $NEW/answer-shared-rdc-ptx90 <<<'0 0'
PRELOAD=$SHIM expect keep cudashim merged strict 13.0 $NEWEST_13 STRICT_QUIET=1 $NEW/features-shared-dynamic <<END
cudashim: * cannot be repaired: it needs to be linked with the newer toolkit's machine code. Install nvJitLink *
END

PRELOAD=$SHIM expect strict 13.0 $NEWEST_13 STRICT_QUIET=1 $NEW/answer-shared-sm80 <<END
error 209
stderr: cudashim: the image at */answer-shared-sm80+0x* has no code for this GPU, which is sm_90; it has sm_80. *
exit: 1
END
