# Links each of the shim's targets with each of NVIDIA's, in each order. The programs go in bin/.
cmake_minimum_required(VERSION 3.17)
project(orders C)
find_package(cudashim REQUIRED)
find_package(CUDAToolkit REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES cudashim::cudashim)
check_symbol_exists(cudashim_available cudashim.h TRY_COMPILE_TAKES_THE_TARGET)
if(NOT TRY_COMPILE_TAKES_THE_TARGET)
  message(FATAL_ERROR "try_compile could not link cudashim::cudashim")
endif()

add_library(main OBJECT ../main.c)
add_library(late OBJECT ../late.c)
target_link_libraries(late CUDA::toolkit)
function(program name)
  add_executable(${name} $<TARGET_OBJECTS:main> ${ARGN})
endfunction()

foreach(shim cudashim static)
  program(${shim}-alone $<TARGET_OBJECTS:late>)
  target_link_libraries(${shim}-alone cudashim::${shim})

  foreach(nvidia cudart cudart_static)
    set(name ${shim}-${nvidia})
    add_library(${name}-brings INTERFACE)
    target_link_libraries(${name}-brings INTERFACE CUDA::${nvidia} CUDA::cuda_driver)
    add_library(${name}-archive STATIC $<TARGET_OBJECTS:late>)
    target_link_libraries(${name}-archive PRIVATE cudashim::${shim})

    foreach(order first last dependency private)
      program(${name}-${order} $<$<NOT:$<STREQUAL:${order},private>>:$<TARGET_OBJECTS:late>>)
    endforeach()
    target_link_libraries(${name}-first cudashim::${shim} CUDA::${nvidia})
    target_link_libraries(${name}-last CUDA::${nvidia} cudashim::${shim})
    target_link_libraries(${name}-dependency ${name}-brings cudashim::${shim})
    target_link_libraries(${name}-private CUDA::${nvidia} ${name}-archive)
  endforeach()
endforeach()

# A library that was built without the shim is served by the program's.
add_library(plain SHARED $<TARGET_OBJECTS:late>)
target_link_libraries(plain PUBLIC CUDA::cudart)
program(cudashim-library)
target_link_libraries(cudashim-library plain cudashim::cudashim)

# An embedded copy serves only its own module, and must link beside such a library.
file(WRITE "${PROJECT_BINARY_DIR}/other.c" "int cudaFree(void *); int f(void) { return cudaFree(0); }")
add_library(other SHARED other.c)
target_link_libraries(other PUBLIC CUDA::cudart)
program(static-library $<TARGET_OBJECTS:late>)
target_link_libraries(static-library -Wl,--no-as-needed other cudashim::static)

add_executable(without $<TARGET_OBJECTS:main> $<TARGET_OBJECTS:late>)
target_link_libraries(without CUDA::cudart)
set_target_properties(without PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
