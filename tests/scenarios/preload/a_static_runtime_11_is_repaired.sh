# each: R in 11.0 11.8 13.0
image newer.fatbin cubin:75 ptx:70:9.5:lz4
image usable.fatbin ptx:70:7.0
image linked.fatbin cubin:75
image hopeless.fatbin ptx:70:9.5:newer
images=(newer.fatbin usable.fatbin 'linked.fatbin,newer.fatbin,usable.fatbin')

expect strict $R none STRICT_QUIET=1 $T/static_11 "${images[@]}" <<END
launch: 222
launch: 0
launch: 222
END
expect alone $R STRICT_QUIET=1 $T/static_11 "${images[@]}" <<END
launch: 0
launch: 0
launch: 0
END
expect keep ^launch alone $R CUDASHIM_FALLBACK=stub $T/static_11 newer.fatbin <<<'launch: 222'

# An image that the driver takes is left where it is.
expect alone $R $T/static_11 usable.fatbin <<END
  cuInit
  sm_90 gets the program's PTX 7.0: 0
launch: 0
END

# A driver of CUDA 11 cannot be asked beforehand, and refuses the lowered PTX itself.
refusal=$'launch: 222\nstderr: cudashim: *static_11+0x* has PTX 9.5*'
[[ $M != 11 ]] || refusal='launch: 218'
expect alone $R STRICT_QUIET=1 $T/static_11 hopeless.fatbin <<<$refusal

# Each plugin has a runtime of its own.
cp $T/static_11.so one.so
cp $T/static_11.so two.so
expect alone $R STRICT_QUIET=1 $PYTHON -c 'import ctypes
for plugin in "./one.so", "./two.so":
    ctypes.CDLL(plugin).main(2, (ctypes.c_char_p * 2)(b"", ctypes.cast(ctypes.create_string_buffer(b"newer.fatbin"), ctypes.c_char_p)))' <<END
launch: 0
launch: 0
END
