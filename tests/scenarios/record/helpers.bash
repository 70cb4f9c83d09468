# shellcheck shell=bash source=tests/scenarios/why/helpers.bash
source "$ROOT/tests/scenarios/why/helpers.bash"
mkdir records

# recorded [VARIABLE=VALUE...] COMMAND...: as at a site that sets the preload and a record for all.
recorded() {
    on_machine LD_PRELOAD="$SHIM" CUDASHIM_LOG=quiet CUDASHIM_RECORD="$HERE/records" "$@"
}

# lines EXPRESSION: prints that for each line of the record, which is r, and then empties the record.
lines() {
    "$PYTHON" -c 'import glob, json, sys
for path in glob.glob("records/*"):
    for r in map(json.loads, open(path, encoding="utf-8")):
        print(*eval(sys.argv[1]))' "$1" | sort
    rm -f records/*
}

# pooled FILE: a program that needs a bridge on the runtime of CUDA 11.0.
pooled() {
    program "$1" 'int main() { void *memory; return cudaMallocAsync(&memory, 8L, 0L); }' \
        "$FAKE/runtime-11.8/libcudart.so.11.0"
    machine LD_LIBRARY_PATH="$FAKE/driver-11.4:$FAKE/runtime-11.0"
}
