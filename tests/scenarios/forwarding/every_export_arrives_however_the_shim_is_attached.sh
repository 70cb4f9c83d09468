# Each must reach the function of the same name and major, with all its arguments and its result.
# each: M in $MAJORS
all="$({ names driver && names $M; } | wc -l) intact"
stand_ins=$B/lib/cudashim/driver:$B/lib/cudashim/runtime-$M

expect on $LATEST $NEWEST $T/linked-$M every <<<$all
expect on $LATEST $NEWEST $T/linked-$M dlsym every <<<$all
expect on $LATEST $NEWEST LD_PRELOAD=$SHIM $T/nvidia-$M every <<<$all
expect on $LATEST $NEWEST $T/static-$M every <<<$all
expect run LD_LIBRARY_PATH=$stand_ins:$FAKE/driver-$LATEST:$FAKE/runtime-$NEWEST \
    $T/nvidia-$M every <<<$all
