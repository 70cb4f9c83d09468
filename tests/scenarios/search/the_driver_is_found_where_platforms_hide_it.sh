# The usual homes are listed with glob, so this shows ./root in place of the system's directories.
cat >root.c <<END
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
int glob(const char *pattern, int flags, void *on_error, void *found)
{
    char moved[8192];
    snprintf(moved, sizeof moved, "$PWD/root%s", pattern);
    return ((__typeof__(glob) *)dlsym(RTLD_NEXT, "glob"))(moved, flags, on_error, found);
}
END
$LINK -fno-sanitize=all -shared -fPIC -o root.so root.c -ldl

machine=$(grep -q AArch64 <<<"$(readelf -h $SHIM)" && echo aarch64 || echo x86_64)
for home in /usr/lib/wsl/lib /usr/local/nvidia/lib64 /run/opengl-driver/lib /usr/lib64-nvidia \
    /usr/lib/$machine-linux-gnu/{nvidia,tegra}; do
    mkdir -p root$home
    cp $FAKE/driver-12.4/libcuda.so.1 root$home
    expect run LD_PRELOAD=$PWD/root.so $T/linked-12 library=0 <<<"12040 $PWD/root$home/libcuda.so.1"
    rm -r root
done
