driver machine 12.0
driver toolkit/compat 13.0 0 0 0
driver conda/cuda-compat 12.4
library toolkit/compat/libnvidia-ptxjitcompiler.so.1 'int version;'
setup=(LD_LIBRARY_PATH="$HERE/machine:$FAKE/runtime-12.0:$FAKE/runtime-13.0" CUDA_HOME="$HERE/toolkit"
    CONDA_PREFIX="$HERE/conda")
opener needs-12 $FAKE/runtime-12.0/$SONAME_12
opener needs-13 $FAKE/runtime-13.0/$SONAME_13
opener needs-function $FAKE/driver-12.4/libcuda.so.1 -Wl,-u,cuFuncGetParamInfo
open=(open start)

expect under "${setup[@]}" ./needs-12 "${open[@]}" <<<"$HERE/machine/libcuda.so.1: 0"
expect starts toolkit/compat conda/cuda-compat <<<'0 0'
expect under "${setup[@]}" ./needs-13 "${open[@]}" open=libnvidia-ptxjitcompiler.so.1 sym=version <<END
$HERE/toolkit/compat/libcuda.so.1: 0
version: $HERE/toolkit/compat/libnvidia-ptxjitcompiler.so.1
stderr: cudashim: the program needs a CUDA 13.0 driver: using $HERE/toolkit/compat/libcuda.so.1 (CUDA 13.0)
END
expect under "${setup[@]}" --compat $OPENER "${open[@]}" <<END
$HERE/toolkit/compat/libcuda.so.1: 0
stderr: cudashim: --compat: using $HERE/toolkit/compat/libcuda.so.1 (CUDA 13.0)
END
expect under "${setup[@]}" --compat $CUDASHIM run --compat /bin/true <<<'stderr: cudashim: --compat: using *'
expect under "${setup[@]}" CUDASHIM_DRIVER=$HERE/machine ./needs-13 "${open[@]}" <<END
$HERE/machine/libcuda.so.1: 0
END

# It must work on every device. An older package serves the programs that it is new enough for.
echo 0 0 801 >toolkit/compat/script
expect under "${setup[@]}" ./needs-13 "${open[@]}" <<END
$HERE/machine/libcuda.so.1: 0
stderr: cudashim: the program needs a CUDA 13.0 driver, but $HERE/toolkit/compat/libcuda.so.1 gives error 801
END
expect under "${setup[@]}" ./needs-function "${open[@]}" <<END
$HERE/conda/cuda-compat/libcuda.so.1: 0
stderr: cudashim: the program needs a CUDA 12.4 driver: using $HERE/conda/cuda-compat/* (CUDA 12.4)
END
expect under LD_LIBRARY_PATH=$HERE/machine --compat /bin/true <<END
stderr: cudashim: --compat: no newer forward-compatibility driver for this kernel module is installed; type \`cudashim install compat\`
END

driver sdk/cuda/13.0/compat 13.0
expect under LD_LIBRARY_PATH=$HERE/machine NVHPC_ROOT=$HERE/sdk --compat /bin/true <<END
stderr: cudashim: --compat: using $HERE/sdk/cuda/13.0/compat/*
END

# The library alone never takes one.
expect run "${setup[@]}" $T/linked-13 library=0 <<<"12000 $HERE/machine/libcuda.so.1"
