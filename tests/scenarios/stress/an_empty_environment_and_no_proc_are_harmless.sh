expect run CUDASHIM_LOAD=lazy $T/faults environment <<END
500
stderr: cudashim: cuCtxSynchronize * no CUDA driver was found *
END
# This program can never read /proc/self/exe.
expect on $LATEST none CUDASHIM_LOAD=lazy $T/faults none <<<0
