# Each says what it got, from a direct call and from a handle.
code='#include <dlfcn.h>
int main(void) {
    int driver = 0, runtime = 0;
    cuDriverGetVersion(&driver), cudaRuntimeGetVersion(&runtime);
    printf("%d %d %d %d\n", driver, runtime, !dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuFuncGetName"),
           !dlsym(dlopen("libcudart.so.12", RTLD_NOW), "cudaGraphAddNode"));
}'
build() {
    program "$1" "$code" $FAKE/driver-12.0/libcuda.so.1 $FAKE/runtime-12.1/$SONAME_12 -ldl "${@:2}"
}
# same DIRECTORY [VARIABLE=VALUE...] PROGRAM: with the libraries in that directory alone.
same() {
    driver "$1" 12.0
    runtime "$1" 12.1
    expect run "${@:2}" <<<'12000 12010 1 1'
    expect under "${@:2}" <<<'12000 12010 1 1'
    # A child's libraries cannot be foreseen, so it may reach them through a stand-in.
    expect under "${@:2:$#-2}" /bin/sh -c "${*: -1}" <<<'12000 12010 * 1'
    rm "$1"/libcuda*
}
build plain
build runpath -Wl,--enable-new-dtags,-rpath,.
build rpath -Wl,--disable-new-dtags,-rpath,'$ORIGIN/$LIB'
searched=$(grep -m1 -o 'search path=[^[:blank:]]*' <<<"$(LD_LIBRARY_PATH='/tree/$LIB' LD_DEBUG=libs /bin/true 2>&1)")
lib=${searched##*/tree/}
hwcaps=${searched#*=/tree/"$lib"/}

same . LD_LIBRARY_PATH=. ./plain
same . LD_LIBRARY_PATH=/nothing: ./plain
same . LD_LIBRARY_PATH=:/nothing ./plain
same sub LD_LIBRARY_PATH=sub ./plain
same sub 'LD_LIBRARY_PATH=$ORIGIN/sub' ./plain
same . ./runpath
same $lib ./rpath
same $lib LD_LIBRARY_PATH="$HERE/\$LIB" ./plain
[[ $searched != *=*/$lib/*:* ]] || same tree/${hwcaps%%:*} LD_LIBRARY_PATH=$HERE/tree ./plain
