driver machine 12.0
driver toolkit/compat 13.0 804
driver toolkit/compat_orin 13.0
setup=(LD_LIBRARY_PATH="$HERE/machine" CUDA_HOME="$HERE/toolkit")
expect under "${setup[@]}" --compat $CUDASHIM run --compat $OPENER open start <<END
$HERE/toolkit/compat_orin/libcuda.so.1: 0
stderr: cudashim: --compat: using $HERE/toolkit/compat_orin/*
END
