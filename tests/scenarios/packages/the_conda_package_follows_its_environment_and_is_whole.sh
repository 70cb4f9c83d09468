conda_create twelve cudashim cuda-cudart=12.0
expect cat $OUTSIDE/twelve/lib/libcudashim.so <<END
INPUT(cudashim/link/12.so)
END
repairs_kernels $OUTSIDE/twelve/lib
puts_a_front_before_the_driver $OUTSIDE/twelve/bin/cudashim
