# each: CMAKE in oldest newest
CMAKE_GENERATOR='Unix Makefiles' cmake_build $CONSUMER/language build -DCMAKE_PREFIX_PATH=$B
for program in build/bin/{cudashim,static}-{Static,Shared}; do
    starts_on_the_oldest $program
    finds_its_toolkit $program
done

# The same with no target of the shim's, and no toolkit but the language's.
# shellcheck disable=SC2016
printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(plain C CUDA)' \
    "add_executable(program $CONSUMER/main.c $CONSUMER/late.c $CONSUMER/kernel.cu)" \
    'target_include_directories(program PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})' >CMakeLists.txt
cmake_build . plain -DCMAKE_PROJECT_INCLUDE=$B/lib/cmake/cudashim/inject.cmake
starts_on_the_oldest plain/program
finds_its_toolkit plain/program
