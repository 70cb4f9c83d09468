driver machine 12.0
driver conda/cuda-compat 13.0
expect under LD_LIBRARY_PATH=$HERE/machine CUDASHIM_DRIVER=$HERE/conda/ $OPENER open start <<END
$HERE/conda/cuda-compat/libcuda.so.1: 0
END
