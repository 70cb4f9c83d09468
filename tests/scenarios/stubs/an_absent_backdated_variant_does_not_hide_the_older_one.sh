since=$(run $T/linked-13 since=cuLaunchHostFunc_v2)
expect on $LATEST none CUDASHIM_MAX_VERSION=13.1 \
    $T/linked-13 lookup=cuLaunchHostFunc,13010,0 lookup=cuLaunchHostFunc,$since,0 <<END
cuLaunchHostFunc at 13010: 0, cuLaunchHostFunc in libcuda.so.1
cuLaunchHostFunc at $since: 0, not found
END
