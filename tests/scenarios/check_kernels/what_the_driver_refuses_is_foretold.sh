for program in $NEW/answer-shared $NEW/answer-shared-rdc; do
    with_gpus $NEW_NVCC_RELEASE 90
    is_fine $program $program
    with_gpus 13.0 75
    is_fine $program $program
    with_gpus 13.0 90
    is_foretold newer-ptx 'error 222' $program $program
    advises "$CUDASHIM install compiler && $CUDASHIM run -- $program" "$CUDASHIM run -- $program"
    # A fake runtime passes the front by, so only tests/check/gpu.sh can follow that to the letter.
    works "LD_PRELOAD=$SHIM:\$LD_PRELOAD $program"
    with_gpus 13.0 70
    is_broken no-code 'error 209' $program $program
done

program=$NEW/answer-shared-sm80
with_gpus 13.0 86
is_fine $program $program
with_gpus 13.0 80,90
is_broken no-code 'error 209' $program $program
advises "export NVCC_APPEND_FLAGS='-gencode arch=compute_90,code=sm_90'"
(
    eval "$(<commands)"
    new_nvcc -cudart=shared -DPROGRAM -gencode=arch=compute_80,code=sm_80 -o rebuilt $ROOT/tests/kernels/answer.cu
)
is_fine ./rebuilt rebuilt
