driver machine 13.0
start() {
    under XDG_CACHE_HOME=$SAFE LD_LIBRARY_PATH=$HERE/machine --no-preload $OPENER open sym=cuGetProcAddress start
}
started="cuGetProcAddress: $FRONTS/*
$HERE/machine/libcuda.so.1: 0"

all_at_once() {
    for _ in {1..16}; do start 2>&1 & done | sort -u
}
expect all_at_once <<END
$HERE/machine/libcuda.so.1: 0
cuGetProcAddress: $FRONTS/*
END
directory=$(echo $SAFE/cudashim-$UID/links/*)
expect stat -c %a $SAFE/cudashim-$UID "$directory" <<END
700
700
END
expect find "$directory" -mindepth 1 ! -type l

# As after a cleaner of old files, and worse.
rm $directory/libcudashim-driver.so
ln -sf /nothing $directory/libcuda.so.1
expect start <<<"$started"

# An upgrade replaces the file behind NVIDIA's link, while a service keeps its environment.
mv machine/libcuda.so.1 machine/libcuda.so.580.1
ln -s libcuda.so.580.1 machine/libcuda.so.1
variables=$(run XDG_CACHE_HOME=$SAFE LD_LIBRARY_PATH=$HERE/machine $CUDASHIM env --no-preload)
mv machine/libcuda.so.580.1 machine/libcuda.so.590.1
ln -sf libcuda.so.590.1 machine/libcuda.so.1
expect run /bin/sh -c "$variables; $OPENER open start" <<<"$HERE/machine/libcuda.so.590.1: 0"
