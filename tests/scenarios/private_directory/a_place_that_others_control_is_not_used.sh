driver machine 13.0
mkdir -m 777 $SAFE/open $SAFE/shared
mkdir -m 1777 $SAFE/sticky
mkdir $SAFE/{home,open/below,linked,loose,'a:b'}
ln -s $SAFE/home $SAFE/linked/cudashim-$UID
mkdir -m 770 $SAFE/loose/cudashim-$UID
path() {
    run LD_LIBRARY_PATH=$HERE/machine "$@" $CUDASHIM run --no-preload /bin/sh -c 'echo "$LD_LIBRARY_PATH"'
}

expect path HOME=$SAFE/home <<<"$SAFE/home/.cache/cudashim-$UID/*:$HERE/machine"
for place in $SAFE/{open,open/below,linked,loose,a:b,no/such} relative; do
    expect path XDG_CACHE_HOME=$place TMPDIR=$SAFE/sticky/ <<<"$SAFE/sticky/cudashim-$UID/*:$HERE/machine"
done
expect find $SAFE/open $SAFE/loose/cudashim-$UID -mindepth 1 <<<"$SAFE/open/below"

# With none, it says so once, and still hands on the driver.
runtime hidden 12.0
library machine/libnvidia-encode.so.1 'int encode;'
library machine/libstray.so ''
expect run TMPDIR=$SAFE/shared CUDASHIM_DRIVER=$HERE/machine CUDASHIM_RUNTIME=$HERE/hidden $CUDASHIM run \
    $OPENER open start open=libnvidia-encode.so.1 <<END
$HERE/machine/libcuda.so.1: 0
stderr: cudashim: cannot make a private directory (others can write to $SAFE/shared), so the shim *
END

library read-only.so '#include <errno.h>
int mkdir(const char *path, int mode) { return strncmp(path, "/tmp/", 5) ? mkdirat(-100, path, mode) : (errno = EROFS, -1); }'
in_memory=$(path LD_PRELOAD=$HERE/read-only.so)
expect echo "$in_memory" <<<"/dev/shm/cudashim-$UID/*:$HERE/machine"
rm -r "${in_memory%%:*}"
