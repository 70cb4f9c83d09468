third_party_archive
cmake_project "include($CACHE/cmake-projects/coolprop/cmake/CPM.cmake)" "$(recipe 'CMake: CPM')"
cmake_build . build -DCMAKE_C_FLAGS=-O0
expect cuda_needs build/program <<<libcudashim.so.1
starts_on_the_oldest build/program
