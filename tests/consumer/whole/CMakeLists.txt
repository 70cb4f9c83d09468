# A project that knows nothing of the shim, and links CUDA in every way. The programs go in bin/.
cmake_minimum_required(VERSION 3.18)
project(whole C CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_subdirectory(library)
enable_language(CUDA)
add_subdirectory(tool)

add_executable(through-shared ../main.c)
target_link_libraries(through-shared shared)
add_executable(through-archive ../main.c)
target_link_libraries(through-archive archive)

# A target of the project's own may have the driver's name.
add_library(cuda STATIC ../late.c)
target_link_libraries(cuda PUBLIC shared)
add_executable(own-cuda ../main.c)
target_link_libraries(own-cuda cuda)

add_executable(no-cuda ../main.c)
file(WRITE "${PROJECT_BINARY_DIR}/report.c" "void report(void) {}\n")
target_sources(no-cuda PRIVATE "${PROJECT_BINARY_DIR}/report.c")
set_target_properties(no-cuda PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
