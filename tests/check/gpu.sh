#!/bin/bash
# gpu.sh BUILD CACHE: runs each program on a GPU, and asks `cudashim check` about it. The driver and
# GPU are those of tests/kernels/gpu.sh. PyTorch, CuPy and JAX are those of this machine's python3.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
python_package_in "$OUT/package"
CHECK=(python3 -m cudashim check)
cd "$T/kernels/new" || exit

# says 'STATUS KIND...' ARGUMENT...: the exit status of check, and the kinds of its causes.
says() {
    local got
    "${CHECK[@]}" --json "${@:2}" >"$OUT/report"
    got=$(python3 -c 'import json, sys
print(sys.argv[1], *sorted({cause["kind"] for cause in json.load(sys.stdin)["causes"]}))' $? <"$OUT/report")
    [[ $got == "$1" ]] || { "${CHECK[@]}" "${@:2}"; false; }
}

# agree OUTPUT 'STATUS KIND...' PROGRAM
agree() {
    prints "^$1\$" "$3" && says "$2" "$3"
}

# advice_gives OUTPUT: the `cudashim run` that the latest report advises.
advice_gives() {
    prints "^$1\$" bash -c "$(python3 -c 'import json, sys
print([command for command in json.load(sys.stdin)["commands"] if " run " in (command or "")][-1])' <"$OUT/report")"
}

# tests/gpu/frameworks.sh shows that these work.
for module in torch triton cupy jax; do
    verdict "$module passes" says 0 -m $module
done

export LD_LIBRARY_PATH=$CACHE/cuda-$TOOLKIT_13/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
for build in default rdc shared shared-rdc; do
    verdict "$build: error 222 is foretold" agree 'error 222' '1 newer-ptx' "./answer-$build"
    verdict "$build: its advice works" advice_gives '42 111'
done
verdict 'grouped: the compression is foretold' agree 'error 222' '1 compression' ./answer-grouped
verdict 'grouped: its advice works' advice_gives '42 111'
for build in sm80 shared-sm80; do
    verdict "$build: error 209 is foretold" agree 'error 209' '1 no-code' "./answer-$build"
done
verdict "the driver's own release is fine" agree '42 111' 0 ../own/answer
verdict "so is a launch from the device" agree 'a launch from the device: 14, status 0 0' 0 ../own/features-dynamic

LD_LIBRARY_PATH=$CACHE/driver-$OLDEST_COMPAT_DRIVER/lib:$LD_LIBRARY_PATH
verdict 'error 803 is foretold' agree 'sum 0, status 803' '1 driver-fails' "$T/run/static_runtime"
verdict '803: its advice works' advice_gives 'sum [0-9]*, status 0'
finish
