# shellcheck shell=bash disable=SC2034
# For tests that use the product as its users do: in $OUTSIDE, a directory away from the checkout.
PREFIX=$OUTSIDE/moved
OLD_RUNTIME=$CACHE/cuda-11.0/lib
DEMO=$ROOT/tests/demo/demo.c
STARTED='started, and found * device(s)'

# unpack DIRECTORY: the source archive, there.
unpack() {
    make -s -C "$ROOT" dist DIST="$PWD/dist"
    mkdir "$1"
    tar -xf dist/cudashim-*.tar.gz -C "$1" --strip-components=1
}

# Installs once from the source archive, deletes the source and its build, and moves the tree.
# Scenarios run side by side, so the others wait for the first.
installed() (
    exec 9>"$OUTSIDE/installing"
    flock 9
    [ ! -d "$PREFIX" ] || return 0
    unpack source
    make -s -j4 -C source install CUDA_MAJOR=11 DESTDIR="$OUTSIDE/stage" PREFIX=/opt/x/ LIBDIR=lib64
    rm -r source
    mv "$OUTSIDE/stage/opt/x" "$PREFIX"
    PATH=$PATH:/sbin ldconfig -n "$PREFIX/lib64"
)
