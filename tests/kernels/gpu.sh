#!/bin/bash
# gpu.sh BUILD CACHE JITLINK PTXAS: the newest nvcc's output on this GPU's driver. That must be older than
# PTX 9.1, and of nvcc's major; the GPU must be sm_90.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
python_package_in "$OUT/package"
KNOWN=$(realpath "$(dirname "$0")/known_miscompiles.py")
cd "$T/kernels/new" || exit
JITLINK=CUDASHIM_JITLINK=$3 PTXAS=CUDASHIM_PTXAS=$4 LOWERED=CUDASHIM_REPAIR=lower
export CUDA_CACHE_PATH=$OUT/cache
rm -rf "$CUDA_CACHE_PATH"

newest() {
    on "$TOOLKIT_13" "$@"
}
under_run() {
    newest "$1" "$B/bin/cudashim" run -- "${@:2}"
}

# gives PATTERN COMMAND...: its output and its error output, on one line, without the warning about lowering.
gives() {
    local got
    got=$("${@:2}" 2>&1 | grep -v 'That older compiler has bugs' | paste -sd'|')
    # shellcheck disable=SC2053
    [[ $got == $1 ]] || { echo "got: ${got:0:600}" && false; }
}

# each_way TITLE PATTERN COMMAND...: under run, with each remedy forced. ptxas does no link.
each_way() {
    verdict "$1: right when lowered" gives "$2" under_run "$LOWERED" "${@:3}"
    verdict "$1: right by nvJitLink" gives "$2" under_run "$JITLINK" env CUDASHIM_REPAIR=nvjitlink "${@:3}"
    [[ $1 == *rdc* ]] || verdict "$1: right by ptxas" gives "$2" under_run "$PTXAS" env CUDASHIM_REPAIR=ptxas "${@:3}"
}

verdict 'ptxas goes first' prints 'compiled by ptxas$' under_run "$JITLINK" env "$PTXAS" CUDASHIM_LOG=info ./arithmetic-default
verdict 'a second run finds it in the cache' prints 'by ptxas in an earlier load' \
    under_run "$PTXAS" env CUDASHIM_LOG=info ./arithmetic-default
each_way 'volatile locals' '5 0 5.96046e-08 42' ./arithmetic-default
each_way 'six expressions' '!(*WRONG*|*ERROR*)|packed_add 24 24' ./six_expressions
each_way 'block sizes' "$(./block_sizes-native | paste -sd'|')" ./block_sizes
verdict 'the driver gets each guarded pattern wrong by itself' \
    gives 'neg16|abs16|sub16|negated_max|mixed_max|added_high_half|two_comparisons|relu|packed_add|high_half|done' python3 "$KNOWN" 9.0 90
each_way 'the guarded patterns' 'done' python3 "$KNOWN" 9.5 90
verdict 'the guarded patterns, in PTX for sm_35' gives 'done' under_run "$LOWERED" python3 "$KNOWN" 9.5 35
for variable in CUDA_DISABLE_JIT CUDA_DISABLE_PTX_JIT; do
    verdict "$variable: nothing is compiled" gives "$(env $variable=1 ./answer-default)" under_run "$PTXAS" env $variable=1 ./answer-default
done
each_way "nvcc's options for ptxas" '5 0 0 42' ./arithmetic-unfused

for build in default shared lz4 plain grouped debug rdc shared-rdc rdc-ptx90; do
    verdict "$build: error 222 by itself" gives 'error 222' newest "./answer-$build"
    each_way "$build" '42 111' "./answer-$build"
    verdict "$build: right with the preload alone" gives '42 111' newest "$LOWERED" LD_PRELOAD="$SHIM" "./answer-$build"
done
each_way 'rdc-ptx90, eager' '42 111' env CUDA_MODULE_LOADING=EAGER ./answer-rdc-ptx90
verdict 'CUDA_FORCE_JIT: error 222 by itself' gives 'error 222' env CUDA_FORCE_JIT=1 ./answer-sm90
each_way CUDA_FORCE_JIT '42 111' env CUDA_FORCE_JIT=1 ./answer-sm90
for step in module library link; do
    verdict "CUDA_FORCE_JIT: $step" gives "*gives 42|$step: 0" newest CUDA_FORCE_JIT=1 ../loads-13 context $step=sm90.fatbin
done
if command -v compute-sanitizer >/dev/null; then
    each_way compute-sanitizer '*42 111*ERROR SUMMARY: 0 errors' \
        compute-sanitizer --error-exitcode 9 ./answer-default launch-first
fi
verdict 'Thrust: error 222 by itself' gives 'error 222' ./sort
each_way Thrust '42 500500' ./sort
verdict 'a child' gives '42 111' under_run "$LOWERED" sh -c './answer-default; true'
PLUGIN='import ctypes; ctypes.CDLL("./answer-plugin").main()'
verdict 'an interpreter: error 222 by itself' gives 'error 222' python3 -c "$PLUGIN"
verdict 'an interpreter: right under run' gives '42 111' under_run "$LOWERED" python3 -c "$PLUGIN"
verdict 'an interpreter: right after activate()' gives '42 111' \
    python3 -c "import cudashim; cudashim.activate(); $PLUGIN"
verdict 'eager loading' gives '42 111' under_run CUDA_MODULE_LOADING=EAGER ./answer-default
verdict 'the fallback "stub" turns it off' gives 'error 222' under_run CUDASHIM_FALLBACK=stub ./answer-default

for build in newer shared-newer rdc-newer shared-rdc-newer; do
    verdict "$build: right with nvJitLink" gives '42 111' under_run "$JITLINK" "./answer-$build"
    [[ $build == *rdc* ]] || verdict "$build: right with ptxas" gives '42 111' under_run "$PTXAS" "./answer-$build"
    verdict "$build: error 222 and a line without it" \
        gives "*the image at ./answer-$build+0x* has PTX*newer instructions. Install @(ptxas|nvJitLink)*|error 222" \
        under_run CUDASHIM_JITLINK=/nonexistent "./answer-$build"
done
verdict 'a launch from the device: the line has the cause' prints "linked with the newer toolkit's machine code" \
    under_run "$LOWERED" ./features-dynamic

for build in default dynamic; do
    for first in '' capture; do
        reference "../own/features-$build" $first
        title="features, $build${first:+, first in a $first}"
        # Only nvJitLink can link the device runtime of a newer toolkit.
        [[ $build == dynamic ]] && jitlink=$JITLINK || jitlink=$LOWERED
        same "$title: under run" under_run "$jitlink" "./features-$build" $first
        [[ $build == dynamic ]] || same "$title: by nvJitLink" under_run "$JITLINK" "./features-$build" $first
        [[ $build == dynamic ]] || same "$title: by ptxas" under_run "$PTXAS" "./features-$build" $first
        same "$title: preloaded" newest "$jitlink" LD_PRELOAD="$SHIM" "./features-shared-$build" $first
    done
done

for loading in LAZY EAGER; do
    PRELOADED=(LD_PRELOAD="$SHIM" CUDA_MODULE_LOADING="$loading" "$JITLINK" "$PTXAS")
    for build in shared shared-rdc shared-newer shared-rdc-newer; do
        verdict "$build: right when preloaded, $loading" gives '42 111' newest "${PRELOADED[@]}" "./answer-$build"
    done
    for release in "$FIRST_11" "$TOOLKIT_11"; do
        verdict "runtime $release: right when preloaded, $loading" gives '42 111' \
            on "$release" "${PRELOADED[@]}" ../relabelled-11
    done
done
PLUGINS='import ctypes, shutil, sys, threading
first, is_over = ctypes.CDLL("./answer-shared-plugin"), False
def launch():
    while not is_over: first.main(1)
first.main(1)
threading.Thread(target=launch).start()
failures = sum(ctypes.CDLL(shutil.copy("answer-shared-plugin", f"{sys.argv[1]}/plugin-{n}")).main(1) for n in range(20))
is_over = True
sys.stderr.write(f"failures: {failures};\n")'
verdict 'plugins register while another thread launches' prints 'failures: 0;' \
    newest LD_PRELOAD="$SHIM" CUDA_MODULE_LOADING=EAGER python3 -c "$PLUGINS" "$OUT"
verdict "runtime $FIRST_11: error 222 by itself" gives 'error 222' on "$FIRST_11" ../relabelled-11
verdict "runtime $FIRST_11: right under run" gives '42 111' on "$FIRST_11" "$B/bin/cudashim" run -- ../relabelled-11

NO_CODE='cudashim: * has no code for this GPU, which is sm_90; it has sm_80. *|error 209'
verdict 'error 209 gets a line under run' gives "$NO_CODE" under_run "$JITLINK" ./answer-sm80
verdict 'error 209 gets a line when preloaded' gives "$NO_CODE" newest LD_PRELOAD="$SHIM" ./answer-shared-sm80
NCCL='import torch, torch.distributed as jobs
jobs.init_process_group("nccl", store=jobs.HashStore(), rank=0, world_size=1)
jobs.all_reduce(ones := torch.ones(4, device="cuda"))
print(ones.sum().item())
jobs.destroy_process_group()'
if python3 -c 'import importlib.util as u; exit(not u.find_spec("torch"))'; then
    verdict 'a healthy NCCL job gets no line' gives 4.0 "$B/bin/cudashim" run -- python3 -c "$NCCL"
fi
verdict 'error 209 gets a line for a cubin' gives '*sm80.cubin has no code*it has sm_80. *module-file: 209' \
    newest ../loads-13 context module-file=sm80.cubin

# loads STEP: one of the driver's loaders, or a runtime's.
loads() {
    verdict "$1: error 222 by itself" gives "*${1%=*}: 222*" newest ../loads-13-nvidia context "$1"
    verdict "$1: right when linked" gives "context: 0|the kernel gives 42|${1%=*}: 0" \
        newest "$JITLINK" "$PTXAS" ../loads-13 context "$1"
    [[ $1 == *newer* ]] || verdict "$1: right when lowered" gives "context: 0|the kernel gives 42|${1%=*}: 0" \
        newest "$LOWERED" ../loads-13 context "$1"
}
for step in module={nvrtc.ptx,newer.ptx,lz4.fatbin} module-ex={default.ptx,newer.fatbin} \
    module-file={default.ptx,default.fatbin} fatbinary={default,newer}.fatbin looked-up=default.ptx \
    library={default.ptx,newer.ptx,default.fatbin} library-file=newer.fatbin runtime-library=default.fatbin \
    runtime-library-file=newer.ptx link={caller.ptx\,callee.ptx,caller.ptx\,callee-newer.ptx} \
    link-files={caller.fatbin\,callee.fatbin,callee-newer.fatbin\,caller.ptx} \
    link={caller-ptx90a.ptx\,callee-newer.ptx,callee-newer.ptx\,caller-ptx90a.ptx} link-freed=caller.ptx,callee.ptx; do
    loads "$step"
done
verdict 'ptxas does a link of one text' gives 'context: 0|the kernel gives 42|link: 0' newest "$PTXAS" ../loads-13 context link=newer.ptx
for cubin in callee-sm90{,a}.cubin; do
    verdict "$cubin: error 209 by itself" gives '*link: 209*' newest ../loads-13-nvidia context "link=$cubin"
    verdict "$cubin: linked by nvJitLink" gives '*gives 42|link: 0' newest "$JITLINK" ../loads-13 context "link=$cubin,caller.ptx"
done
verdict "the newer toolkit's device runtime is linked" gives '*gives 42|link-files: 0' newest "$JITLINK" ../loads-13 context \
    "link-files=${3/jitlink-/nvcc-}/libcudadevrt.a,caller.ptx,callee.ptx"
verdict 'a newer cubin gets a line without nvJitLink' gives '*linker refused*Install nvJitLink*link: 209*' \
    newest CUDASHIM_JITLINK=/nonexistent ../loads-13 context link=callee-sm90.cubin
# Option 1 is CU_JIT_THREADS_PER_BLOCK, and the kernel is then launched with that many.
verdict 'a heavy kernel cannot have 1,024 threads by default' gives '*failed: 701' \
    newest "$PTXAS" ../loads-13 context option=1:1024 module=heavy.ptx
for step in module-ex library link; do
    verdict "$step: CU_JIT_THREADS_PER_BLOCK is kept" gives "*gives 42|$step: 0" \
        newest "$JITLINK" "$PTXAS" ../loads-13 context option=1:1024 $step=heavy.ptx
done
verdict 'a bridged cudaLibraryLoadData' gives '*gives 42|runtime-library: 0|runtime-unload: 0' \
    on "$FIRST_12" ../loads-12 context runtime-library=default.fatbin runtime-unload
verdict "a runtime's unload takes the driver's library" gives '*gives 42|runtime-library: 0|runtime-unload: 0' \
    newest ../loads-13 context runtime-library=default.fatbin runtime-unload
finish
