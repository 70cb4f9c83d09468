# The targets against the runtime that the CUDA language adds. The programs go in bin/.
cmake_minimum_required(VERSION 3.18)
project(language C CUDA)
find_package(cudashim REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)

foreach(shim cudashim static)
  foreach(runtime Static Shared)
    add_executable(${shim}-${runtime} ../main.c ../late.c ../kernel.cu)
    set_target_properties(${shim}-${runtime} PROPERTIES CUDA_RUNTIME_LIBRARY ${runtime})
    target_link_libraries(${shim}-${runtime} cudashim::${shim})
  endforeach()
  set_target_properties(${shim}-Static PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
endforeach()
