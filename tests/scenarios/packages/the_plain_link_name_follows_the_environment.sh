conda_create twelve cudashim cuda-cudart=12.0
expect cat $OUTSIDE/twelve/lib/libcudashim.so <<END
INPUT(cudashim/link/12.so)
END
