# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/check/helpers.bash
source "$ROOT/tests/check/helpers.bash"
NEW=$T/kernels/new
STRICT=$T/kernels/strict_driver.so

# with_gpus RELEASE GPU,...: a driver of that release that refuses images as a real one does.
with_gpus() {
    local decompressors=$CACHE/decompressors/lib
    MACHINE=("LD_LIBRARY_PATH=$FAKE/driver-$1:$FAKE/runtime-$NEWEST_13:$decompressors"
        "LD_PRELOAD=$STRICT" "STRICT_RELEASE=$(number "$1")" "STRICT_GPUS=$2"
        "STRICT_LIBRARIES=$decompressors" "STRICT_FILE=$FAKE/driver-$1/libcuda.so.1")
}

new_nvcc() {
    "$CACHE/nvcc-$NEW_NVCC_RELEASE/bin/nvcc" -L"$CACHE/nvcc-$NEW_NVCC_RELEASE/lib" "$@"
}

# causes ARGUMENT...: the kind of each, with its GPUs.
causes() {
    checked --json "$@" >report || (($? == 1))
    words '[cause["kind"] + ":" + ",".join(cause["names"]) for cause in j["causes"]] + [j["ok"]]'
}
