# each: R in $RELEASES
driver=$FAKE/driver-$R
differences() {
    { names driver && names 12 && echo cudashim_available; } |
        under LD_LIBRARY_PATH=$driver "$@" $OPENER open differences=$driver/libcuda.so.1
}
expect differences < <(comm -12 <(names driver $R) <(front_functions))
expect differences --no-preload < <(comm -12 <(names driver $R) <(front_functions retarget))
expect differences --retarget < <(comm -12 <(names driver $R) <(front_functions retarget))
expect differences --fallback stub
