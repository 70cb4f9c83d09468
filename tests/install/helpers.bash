# shellcheck shell=bash disable=SC2034 source=tests/run/helpers.bash
# For the suites of `cudashim install`.
source "$ROOT/tests/run/helpers.bash"
STORE=$HERE/home/.local/share/cudashim
PARTS=$STORE/$(uname -m)

# parts: everything in the store that the shim would search.
parts() {
    (cd "$STORE" 2>/dev/null && compgen -G '*/*' | sed "s|^$(uname -m)/||" | LC_ALL=C sort | xargs -r) || true
}

# note FILE BRANCH,...: gives a driver the note of a forward-compatibility one.
note() {
    printf '\023\0\0\0\0\0\0\0\0\0\0\0NVIDIA Corporation\0\0{"format":1,"driver":[%s],"device":[2]}\0' "$2" >note.bin
    objcopy --add-section .note.cuda.fwd_compatibility=note.bin "$1"
}

# kernel_module VERSION: what a program with $MODULE in its environment reads as that.
MODULE=LD_PRELOAD=$HERE/module.so
kernel_module() {
    echo "$1" >version
    [[ -e module.so ]] || library module.so '#include <dlfcn.h>
FILE *fopen(const char *path, const char *mode) {
    path = strcmp(path, "/sys/module/nvidia/version") ? path : "'"$HERE"'/version";
    return ((FILE *(*)())dlsym(RTLD_NEXT, "fopen"))(path, mode);
}' -D_GNU_SOURCE -ldl
}
