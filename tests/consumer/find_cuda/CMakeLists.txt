# A project from before the CUDA language, with the deprecated FindCUDA.
cmake_minimum_required(VERSION 3.10)
project(find_cuda C CXX)
find_package(CUDA REQUIRED)
include_directories(${CUDA_INCLUDE_DIRS})
add_library(late STATIC ../late.c)
target_link_libraries(late PRIVATE ${CUDA_LIBRARIES})
add_executable(program ../main.c)
target_link_libraries(program late)
