cmake_project
cmake_build . plain
dies_on_the_oldest plain/program

follow 'CMake: with no edit'
quietly cmake --build build
works build/program

cmake_project "$(recipe 'CMake: one target')"
cmake_build . one
starts_on_the_oldest one/program $B/lib

cmake_project "$(recipe 'CMake: a whole project')"
cmake_build . whole
works whole/program
