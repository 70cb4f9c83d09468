# shellcheck shell=bash disable=SC2034 source=tests/install/helpers.bash
# The installer, with the real pip and py-rattler, over small packages on the loopback.
source "$ROOT/tests/install/helpers.bash"
CHANNEL=index/conda-forge/linux-64
mkdir index
touch index/downloads
mkfifo port
"$PYTHON" -B "$ROOT/tests/install/index.py" index port >/dev/null 2>&1 &
SERVER=$!
trap 'kill $SERVER 2>/dev/null || true' EXIT
URL=http://127.0.0.1:$(<port)
SETTINGS=(HOME="$HERE/home" PIP_CONFIG_FILE=/dev/null PIP_INDEX_URL="$URL/simple" PIP_RETRIES=0
    CONDA_CHANNEL_ALIAS="$URL" LD_LIBRARY_PATH="$CACHE/decompressors/lib")
INSTALL=("$CUDASHIM" install --python-interpreter="$PYTHON")

# fetch [VARIABLE=VALUE...] ARGUMENT...: `cudashim install`. Of stderr it keeps its own errors.
fetch() {
    local settings=() status=0
    while [[ $1 == [A-Z]*=* ]]; do
        settings+=("$1")
        shift
    done
    run "${SETTINGS[@]}" "${settings[@]}" "${INSTALL[@]}" "$@" 2>"$HERE/progress.$BASHPID" || status=$?
    grep -aE '^(cudashim:|Traceback)' "$HERE/progress.$BASHPID" >&2 || true
    return $status
}

pack() {
    "$PYTHON" -B "$ROOT/tests/install/pack.py" "$@"
}

program elf 'int main(void) { return puts("ptxas") < 0; }'
# wheel PROJECT VERSION PATH...
wheel() {
    local paths=("${@:3}")
    pack "index/${1//-/_}-$2-py3-none-any.whl" "${paths[@]/%/=elf}"
}

# compat VERSION BRANCH,...
compat() {
    cp elf "driver-$1"
    note "driver-$1" "$2"
    pack "$CHANNEL/cuda-compat-impl-$1-h0.conda" "cuda-compat/libcuda.so.$1=driver-$1" \
        "cuda-compat/libcuda.so.1=@libcuda.so.$1"
}

downloads() {
    xargs -r <index/downloads
    : >index/downloads
}
