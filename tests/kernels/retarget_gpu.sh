#!/bin/bash
# retarget_gpu.sh BUILD CACHE JITLINK PTXAS: PTX for later GPUs, on the GPU and driver of gpu.sh.
# shellcheck source=tests/gpu/compare.sh
. "$(dirname "$0")/../gpu/compare.sh"
cd "$T/kernels" || exit
RUN=("$B/bin/cudashim" run --retarget --)
export CUDA_CACHE_PATH=$OUT/cache CUDASHIM_JITLINK=$3 CUDASHIM_PTXAS=$4
export LD_LIBRARY_PATH=$CACHE/cuda-$TOOLKIT_13/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
rm -rf "$CUDA_CACHE_PATH"

# gives TITLE OUTPUT COMMAND...
gives() {
    reference echo "$2"
    same "$1" "${@:3}"
}

verdict 'error 209 by itself' prints '^error 209$' own/retargeted-ptx100
verdict 'and under run, with the hint' prints 'try cudashim run --retarget' "$B/bin/cudashim" run own/retargeted-ptx100
gives "the driver's own PTX" '100: 100 100 100 100' "${RUN[@]}" own/retargeted-ptx100
gives 'with the preload alone' '100: 100 100 100 100' env LD_PRELOAD="$SHIM" CUDASHIM_RETARGET=1 own/retargeted-ptx100
gives 'with no preload' '100: 100 100 100 100' "$B/bin/cudashim" run --retarget --no-preload own/retargeted-ptx100
gives 'loaded eagerly' '100: 100 100 100 100' env CUDA_MODULE_LOADING=EAGER "${RUN[@]}" own/retargeted-ptx100
for remedy in auto nvjitlink lower; do
    export CUDASHIM_REPAIR=$remedy
    for build in ptx120 ptx120a-shared; do
        gives "newer PTX, $build, $remedy" '120: 120 120 120 120' "${RUN[@]}" new/retargeted-$build
    done
    gives "relocatable code, $remedy" '42 111' "${RUN[@]}" new/answer-rdc-ptx100
    for step in module=new/ptx120.ptx library=new/ptx120a.fatbin link=new/caller-ptx100.ptx,new/callee-ptx100.fatbin; do
        verdict "${step%=*}, $remedy" prints 'the kernel gives 42' "${RUN[@]}" ./loads-13 context "$step"
    done
done
unset CUDASHIM_REPAIR
gives 'Thrust' '42 500500' "${RUN[@]}" own/sort-ptx120
verdict 'an instruction that the GPU lacks gives 209' prints '^error 209$' "${RUN[@]}" own/retargeted-ptx120a-lacking
verdict 'and is named' prints 'cannot be retargeted to sm_90: .*e2m1' "${RUN[@]}" own/retargeted-ptx120a-lacking
finish
