# Each must reach the function of the same name and major, with all its arguments and its result.
# each: M in $MAJORS
all="$({ names driver && names $M; } | wc -l) intact"
stand_ins=$B/lib/cudashim/driver:$B/lib/cudashim/runtime-$M

# Otherwise the loaders of kernels are wrapped, and pass on only the arguments that they declare.
PLAIN=CUDASHIM_FALLBACK=stub
expect on $LATEST $NEWEST $PLAIN $T/linked-$M every <<<$all
expect on $LATEST $NEWEST $PLAIN $T/linked-$M dlsym every <<<$all
expect on $LATEST $NEWEST $PLAIN LD_PRELOAD=$SHIM $T/nvidia-$M every <<<$all
expect on $LATEST $NEWEST $PLAIN $T/static-$M every <<<$all
expect run LD_LIBRARY_PATH=$stand_ins:$FAKE/driver-$LATEST:$FAKE/runtime-$NEWEST \
    $PLAIN $T/nvidia-$M every <<<$all
