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
