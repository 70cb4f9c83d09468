# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/check/helpers.bash
source "$ROOT/tests/check/helpers.bash"
PY=$CACHE/pytorch/bin/python
SITE=$(realpath "$CACHE/pytorch/lib/python3.11/site-packages")
MORE=$(realpath "$CACHE/check-packages/lib/python3.11/site-packages")
with_package .
CHECK=("$PY" -m cudashim check)

# with_path DIRECTORIES: PyTorch's environment, with more packages, on a real driver.
with_path() {
    machine "LD_LIBRARY_PATH=${1:+$1:}$REAL_DRIVER" "PYTHONPATH=$MORE"
}
with_path ''
