driver machine 11.0
driver toolkit/compat 13.0
setup=(LD_LIBRARY_PATH="$HERE/machine" CUDA_HOME="$HERE/toolkit")
has_pools="print(hasattr(CDLL('libcuda.so.1'), 'cuMemAllocAsync'))"

expect python "${setup[@]}" "cudashim.activate(); $has_pools" <<<False
expect python "${setup[@]}" "cudashim.activate(fallback='emulate'); $has_pools" <<<True
expect python "${setup[@]}" "cudashim.activate(compat=True); print(version(CDLL(None).cuDriverGetVersion))" <<END
13000
stderr: cudashim: --compat: using $HERE/toolkit/compat/*
END
expect python "${setup[@]}" "cudashim.activate(preload=False); cudashim.activate()
print(hasattr(CDLL(None), 'cuInit'), hasattr(CDLL('libcuda.so.1'), 'cudashim_private_front'))" <<<'False True'
expect python "cudashim.activate(stand_in=['11', 12]); CDLL('$SONAME_11'), CDLL('$SONAME_12')"

expect python "cudashim.activate(log='loud')" <<END
stderr: **
stderr: ValueError: cudashim: --log takes quiet, warn, info, trace, not 'loud'
exit: 1
END
expect python "cudashim.activate(); cudashim.activate(fallback='emulate')" <<END
stderr: **
stderr: RuntimeError: cudashim.activate() came too late: the shim is already active, with another CUDASHIM_FALLBACK*
stderr:   export LD_PRELOAD=* CUDASHIM_FALLBACK=emulate
stderr: **
exit: 1
END
