expect keep PRELOAD run $CUDASHIM env <<<"export LD_PRELOAD=*/libcudashim.so.1:*/last-resort.so'"
expect keep PRELOAD run $CUDASHIM env -- $T/nvidia-12 <<<"export LD_PRELOAD=*/stand-in/12.so'"
expect keep PRELOAD run $CUDASHIM env --no-preload $T/nvidia-12
expect run $CUDASHIM env ./none <<END
stderr: cudashim: cannot find ./none
exit: 2
END
