# The runtime that the CUDA language adds.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/kernels")
add_library(launches OBJECT ../../../gpu/launches.cu)
add_executable(default $<TARGET_OBJECTS:launches>)
add_executable(shared-runtime $<TARGET_OBJECTS:launches>)
set_target_properties(shared-runtime PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
add_executable(separable ../../../gpu/launches.cu)
set_target_properties(separable PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
