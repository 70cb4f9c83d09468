library hidden/libnvidia-encode.so.1 'int encode;' $FAKE/driver-12.0/libcuda.so.1
library hidden/libnvidia-ptxjitcompiler.so.1 'int compile;'
library hidden/libnvos.so 'int needed;'
library hidden/libm.so.6 'int stray;'
driver hidden 12.0
$PATCHELF --add-needed libnvos.so hidden/libcuda.so.1
printf '#!/bin/sh\nexec "$@"\n' >wrapper
chmod +x wrapper
hidden=CUDASHIM_DRIVER=$HERE/hidden

for option in --fallback=bridge --fallback=stub --no-preload; do
    expect under $hidden $option ./wrapper $OPENER open start open=libcuda.so start \
        open=libnvidia-encode.so.1 sym=encode open=libnvidia-ptxjitcompiler.so.1 open=libm.so.6 sym=stray <<END
$HERE/hidden/libcuda.so.1: 0
$HERE/hidden/libcuda.so.1: 0
encode: $HERE/hidden/libnvidia-encode.so.1
stray: none
END
done
for program in "$T/nvidia-12" "$T/host $T/nvidia-12.so"; do
    expect under $hidden LD_LIBRARY_PATH=$FAKE/runtime-12.0 ./wrapper $program cuInit library=0 <<END
cuInit: 0
12000 $HERE/hidden/libcuda.so.1
END
done

# A file of any name will do, and the loader's own driver stays out.
mv hidden/libcuda.so.1 hidden/libcuda.so.525.1
driver other 13.0
expect under $hidden/libcuda.so.525.1 LD_LIBRARY_PATH=$HERE/other $OPENER open start <<END
$HERE/hidden/libcuda.so.525.1: 0
END
