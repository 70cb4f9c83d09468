third_party_archive
cmake_project "$(recipe 'CMake: FetchContent')"
cmake_build . build -DCMAKE_C_FLAGS=-O0
starts_on_the_oldest build/program
