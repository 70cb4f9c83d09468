targets=$(echo $TOOLKIT/targets/*)
cmake_build $CONSUMER/find_cuda build -DCMAKE_PROJECT_INCLUDE=$B/lib/cmake/cudashim/inject.cmake \
    -DCUDA_TOOLKIT_ROOT_DIR=$TOOLKIT -DCUDA_TOOLKIT_INCLUDE=$targets/include
expect cuda_needs build/program <<<libcudashim.so.1
starts_on_the_oldest build/program
finds_its_toolkit build/program
