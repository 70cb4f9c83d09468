#!/bin/bash
# gpu.sh BUILD CACHE JITLINK: the newest nvcc's output on this GPU's driver. That must be older than
# PTX 9.1, and of nvcc's major; the GPU must be sm_90.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
python_package_in "$OUT/package"
cd "$T/kernels/new" || exit
JITLINK=CUDASHIM_JITLINK=$3 NO_JITLINK=CUDASHIM_JITLINK=/nonexistent
export CUDA_CACHE_PATH=$OUT/cache
rm -rf "$CUDA_CACHE_PATH"

newest() {
    on "$TOOLKIT_13" "$@"
}
under_run() {
    newest "$1" "$B/bin/cudashim" run -- "${@:2}"
}

# gives PATTERN COMMAND...: its output and its error output, on one line.
gives() {
    local got
    got=$("${@:2}" 2>&1 | paste -sd'|')
    # shellcheck disable=SC2053
    [[ $got == $1 ]] || { echo "got: ${got:0:600}" && false; }
}

for build in default shared lz4 plain grouped debug rdc shared-rdc; do
    verdict "$build: error 222 by itself" gives 'error 222' newest "./answer-$build"
    verdict "$build: right under run" gives '42 111' under_run "$NO_JITLINK" "./answer-$build"
done
verdict 'Thrust: error 222 by itself' gives 'error 222' ./sort
verdict 'Thrust: right under run' gives '42 500500' under_run "$NO_JITLINK" ./sort
verdict 'a child' gives '42 111' under_run "$NO_JITLINK" sh -c './answer-default; true'
PLUGIN='import ctypes; ctypes.CDLL("./answer-plugin").main()'
verdict 'an interpreter: error 222 by itself' gives 'error 222' python3 -c "$PLUGIN"
verdict 'an interpreter: right under run' gives '42 111' under_run "$NO_JITLINK" python3 -c "$PLUGIN"
verdict 'an interpreter: right after activate()' gives '42 111' \
    python3 -c "import cudashim; cudashim.activate(); $PLUGIN"
verdict 'eager loading' gives '42 111' under_run CUDA_MODULE_LOADING=EAGER ./answer-default
verdict 'the fallback "stub" turns it off' gives 'error 222' under_run CUDASHIM_FALLBACK=stub ./answer-default

for build in newer shared-newer rdc-newer shared-rdc-newer; do
    verdict "$build: right with nvJitLink" gives '42 111' under_run "$JITLINK" "./answer-$build"
    verdict "$build: error 222 and a line without it" gives '*has PTX*Install nvJitLink*|error 222' \
        under_run "$NO_JITLINK" "./answer-$build"
done

for build in default dynamic; do
    for first in '' capture; do
        reference "../own/features-$build" $first
        title="features, $build${first:+, first in a $first}"
        # Only nvJitLink can link the device runtime of a newer toolkit.
        [[ $build == dynamic ]] && jitlink=$JITLINK || jitlink=$NO_JITLINK
        same "$title: under run" under_run "$jitlink" "./features-$build" $first
        same "$title: preloaded" newest "$jitlink" LD_PRELOAD="$SHIM" "./features-shared-$build" $first
    done
done

for loading in LAZY EAGER; do
    PRELOADED=(LD_PRELOAD="$SHIM" CUDA_MODULE_LOADING="$loading" "$JITLINK")
    for build in shared shared-rdc shared-newer shared-rdc-newer; do
        verdict "$build: right when preloaded, $loading" gives '42 111' newest "${PRELOADED[@]}" "./answer-$build"
    done
    for release in "$FIRST_11" "$TOOLKIT_11"; do
        verdict "runtime $release: right when preloaded, $loading" gives '42 111' \
            on "$release" "${PRELOADED[@]}" ../relabelled-11
    done
done
verdict "runtime $FIRST_11: error 222 by itself" gives 'error 222' on "$FIRST_11" ../relabelled-11
verdict "runtime $FIRST_11: right under run" gives '42 111' on "$FIRST_11" "$B/bin/cudashim" run -- ../relabelled-11

NO_CODE='cudashim: * has no code for this GPU, which is sm_90; it has sm_80. *|error 209'
verdict 'error 209 gets a line under run' gives "$NO_CODE" under_run "$JITLINK" ./answer-sm80
verdict 'error 209 gets a line when preloaded' gives "$NO_CODE" newest LD_PRELOAD="$SHIM" ./answer-shared-sm80
verdict 'error 209 gets a line for a cubin' gives '*sm80.cubin has no code*it has sm_80. *module-file: 209' \
    newest ../loads-13 context module-file=sm80.cubin

# loads STEP: one of the driver's loaders, or a runtime's.
loads() {
    verdict "$1: error 222 by itself" gives "*${1%=*}: 222*" newest ../loads-13-nvidia context "$1"
    verdict "$1: right when linked" gives "context: 0|the kernel gives 42|${1%=*}: 0" \
        newest "$JITLINK" ../loads-13 context "$1"
}
for step in module={nvrtc.ptx,newer.ptx,lz4.fatbin} module-ex={default.ptx,newer.fatbin} \
    module-file={default.ptx,default.fatbin} fatbinary={default,newer}.fatbin looked-up=default.ptx \
    library={default.ptx,newer.ptx,default.fatbin} library-file=newer.fatbin runtime-library=default.fatbin \
    runtime-library-file=newer.ptx link={caller.ptx\,callee.ptx,caller.ptx\,callee-newer.ptx} \
    link-files={caller.fatbin\,callee.fatbin,callee-newer.fatbin\,caller.ptx}; do
    loads "$step"
done
verdict 'a bridged cudaLibraryLoadData' gives '*gives 42|runtime-library: 0|runtime-unload: 0' \
    on "$FIRST_12" ../loads-12 context runtime-library=default.fatbin runtime-unload
verdict "a runtime's unload takes the driver's library" gives '*gives 42|runtime-library: 0|runtime-unload: 0' \
    newest ../loads-13 context runtime-library=default.fatbin runtime-unload
finish
