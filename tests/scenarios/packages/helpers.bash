# The conda packages and the wheel in $DIST are installed as a user would, in $OUTSIDE.
# shellcheck source=tests/support/outside.sh
source $ROOT/tests/support/outside.sh

# conda_create NAME PACKAGE...
conda_create() {
    $CACHE/conda-tools/bin/micromamba create -y --ssl-verify /etc/ssl/certs/ca-certificates.crt \
        -r $CACHE/mamba -p $OUTSIDE/$1 --override-channels -c $DIST/conda -c conda-forge "${@:2}" \
        >log 2>&1 || fail "$(<log)"
}

# enter_venv NAME PACKAGE...
enter_venv() {
    python3 -m venv $OUTSIDE/$1
    cd $OUTSIDE/$1 || return
    bin/pip install -q "${@:2}"
}

# repairs_kernels DIRECTORY: the shim in it does, with a libzstd from there.
repairs_kernels() {
    # shellcheck source=tests/scenarios/kernels/helpers.bash
    source $ROOT/tests/scenarios/kernels/helpers.bash
    image newer.fatbin ptx:75:9.5:zstd
    LIBRARIES='' PRELOAD=$1/libcudashim.so.1 expect keep '^module|libzstd.* is' merged \
        strict 13.0 $NEWEST_13 CUDASHIM_LOG=info $K/loads-13-nvidia module=newer.fatbin <<END
cudashim: libzstd.so.1 is $1/*libzstd.so.1
module: 0
END
}

# puts_a_front_before_the_driver COMMAND: one that a packager's tool has left able to find it.
puts_a_front_before_the_driver() {
    expect run XDG_CACHE_HOME=$PWD/cache LD_LIBRARY_PATH=$FAKE/driver-13.0 \
        $1 run --no-preload $T/opener open=libcuda.so.1 sym=cuGetProcAddress sym=cuInit <<END
cuGetProcAddress: $OUTSIDE/*/lib/cudashim/front/*
cuInit: *driver*
END
}
