# shellcheck shell=bash disable=SC2034
# For tests that build tests/consumer against CUDA 12.9, and run it on the oldest runtime of 12.
# shellcheck source=tests/support/outside.sh
source "$ROOT/tests/support/outside.sh"
CONSUMER=$ROOT/tests/consumer
TOOLKIT=$CACHE/nvcc-12
OLDEST=$CACHE/cuda-12.0/lib
export CUDAToolkit_ROOT=$TOOLKIT CUDACXX=$TOOLKIT/bin/nvcc CUDAHOSTCXX=g++ CUDAARCHS=75
export CMAKE_GENERATOR=Ninja

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$*" "$(tail -n 40 <<<"$output")"
}

# cmake_build SOURCE BUILD OPTION...
cmake_build() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2"
}

cuda_needs() {
    keep ^libcuda needed "$1"
}

# starts_on_the_oldest PROGRAM [DIRECTORY]: a program of late.c. DIRECTORY joins the loader's path.
starts_on_the_oldest() {
    expect run CUDASHIM_LOG=quiet LD_LIBRARY_PATH="$OLDEST${2:+:$2}" "$1" <<<'runtime 12000'
}

dies_on_the_oldest() {
    expect run LD_LIBRARY_PATH="$OLDEST" "$1" <<END
stderr: *undefined symbol: cudaStreamGetDevice, version libcudart.so.12
exit: 127
END
}

# finds_its_toolkit PROGRAM: with no help from the environment.
finds_its_toolkit() {
    expect run CUDASHIM_LOG=quiet "$1" <<<'runtime 12090'
}
