#!/bin/bash
# gpu.sh BUILD CACHE: `cudashim run` on a GPU: a static runtime, and the choice of a driver. Besides the
# machine's driver it needs an older and a newer forward-compatibility one, and a data-centre GPU.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"

RUN=("$B/bin/cudashim" run)
STATIC=$T/run/static_runtime
RIGHT='sum 5559680, status 0'
read -r version driver < <("$T/linked-12" library=0)
OUT=$OUT/run
mkdir -p "$OUT"

# gives TITLE OUTPUT COMMAND...
gives() {
    reference printf '%s\n' "$2"
    same "$1" "${@:3}"
}
logged() {
    grep -q "$1" "$OUT/log" || { cat "$OUT/log" && false; }
}
number() {
    echo $((${1%.*} * 1000 + ${1#*.} * 10))
}

gives "a static runtime, alone" "$RIGHT" "$STATIC" batch
for option in --fallback=bridge --fallback=emulate --fallback=stub --max-version=11.0 --no-preload; do
    gives "a static runtime, under run $option" "$RIGHT" "${RUN[@]}" $option "$STATIC" batch
done
gives "its code loaders are the shim's" "cuLibraryLoadData: $(realpath "$SHIM")" \
    "${RUN[@]}" "$T/opener" open lookup=cuLibraryLoadData,12000

# on_facade DIRECTORY OPTION...
on_facade() {
    on "$TOOLKIT_11" FACADE_DRIVER="$driver" CUDASHIM_DRIVER="$T/$1" "${RUN[@]}" "${@:2}"
}
gives "a static runtime lacks batches on a 12.0 driver" 'sum 0, status 36' on_facade run/facade "$STATIC" batch
gives "a static runtime gets emulated batches" "$RIGHT" on_facade run/facade --fallback emulate "$STATIC" batch
# With no preload, the shim sees no more of a shared runtime than of a static one.
reference on "$TOOLKIT_11" "$T/gpu/allocator-11-nvidia"
same "a runtime that the shim cannot see gets emulated pools" \
    on_facade "facade/$FIRST_11" --no-preload --fallback emulate --log info "$T/gpu/allocator-11-nvidia"
verdict "they came through the front" logged 'cuMemAllocAsync: emulated'

older=$CACHE/driver-$OLDEST_COMPAT_DRIVER/lib newer=$CACHE/driver-$NEWEST_DRIVER/lib
if (($(number "$OLDEST_COMPAT_DRIVER") < version)); then
    path=LD_LIBRARY_PATH=$older${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    gives "an older compat driver first on the path fails" 'sum 0, status 803' env "$path" "$STATIC"
    gives "run passes it over" "$RIGHT"$'\n'"driver $version" env "$path" "${RUN[@]}" "$STATIC" driver
    verdict "and says so" logged "^cudashim: $older/.*error 803.*; using "
else
    echo "not run: no compat driver is older than this machine's"
fi
if (($(number "$NEWEST_DRIVER") > version)); then
    ln -sfn "$newer" "$OUT/compat"
    with_compat() {
        on "$FIRST_13" CUDA_HOME="$OUT" CUDA_FORCE_PTX_JIT=1 CUDA_CACHE_DISABLE=1 "${RUN[@]}" "$@"
    }
    gives "a newer compat driver is not used unasked" "$RIGHT"$'\n'"driver $version" with_compat "$STATIC" driver
    gives "--compat uses it, with its own compiler" "$RIGHT"$'\n'"driver $(number "$NEWEST_DRIVER")" \
        with_compat --compat "$STATIC" driver
    gives "a program that needs it gets it" "cuInit: 0"$'\n'"$(number "$NEWEST_DRIVER") $OUT/compat/libcuda.so.1" \
        with_compat "$T/nvidia-13" cuInit library=0
else
    echo "not run: no compat driver is newer than this machine's"
fi
finish
