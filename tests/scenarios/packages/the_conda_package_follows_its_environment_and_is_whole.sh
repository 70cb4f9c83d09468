conda_create twelve cudashim cuda-cudart=12.0
expect cat $OUTSIDE/twelve/lib/libcudashim.so <<END
INPUT(cudashim/link/12.so)
END
repairs_kernels $OUTSIDE/twelve/lib
puts_a_front_before_the_driver $OUTSIDE/twelve/bin/cudashim

# It brings its own Python and pip.
expect keep ^Done merged env PATH=/nowhere XDG_DATA_HOME=$PWD/data $OUTSIDE/twelve/bin/cudashim install --yes \
    libcudart.so.12 <<<'Done. *'
