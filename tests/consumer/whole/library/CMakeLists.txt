# The toolkit's targets, which only this directory sees, and libraries by name and by path.
find_package(CUDAToolkit REQUIRED)
add_library(shared SHARED ../../late.c)
target_link_libraries(shared PUBLIC CUDA::cudart CUDA::cuda_driver)
add_library(archive STATIC ../../late.c)
target_link_libraries(archive PRIVATE CUDA::cudart_static)

add_library(by-name STATIC ../../late.c)
target_link_libraries(by-name PRIVATE CUDA::toolkit cudart -lcuda)
add_executable(names ../../main.c)
target_link_libraries(names by-name)

add_executable(paths ../../main.c ../../late.c)
target_link_libraries(paths CUDA::toolkit "${CUDA_cudart_static_LIBRARY}" "${CUDA_CUDART}")
