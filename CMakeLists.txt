# For FetchContent, CPM and add_subdirectory. Make does the work, while CMake configures, and the
# targets are those that find_package(cudashim) gives.
cmake_minimum_required(VERSION 3.18...3.31)
project(cudashim LANGUAGES C)
option(CUDASHIM_INSTALL "Install cudashim with the project" ON)

find_program(CUDASHIM_MAKE NAMES gmake make REQUIRED NO_CMAKE_FIND_ROOT_PATH)
include(GNUInstallDirs)
include(scripts/packaging/cmake/cudashim-link.cmake.in)
_cudashim_find_toolkit()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
file(RELATIVE_PATH libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")

# Make cannot take a blank in the name of a target, so it gets a relative path.
get_filename_component(source "${PROJECT_SOURCE_DIR}" REALPATH)
get_filename_component(binary "${PROJECT_BINARY_DIR}" REALPATH)
file(RELATIVE_PATH build "${source}" "${binary}/make")
if(build MATCHES "[ :#%]")
  message(FATAL_ERROR "cudashim cannot be built in ${binary}: make cannot take the path ${build}.")
endif()

set(compiler "${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_ARG1}")
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
  string(APPEND compiler " ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
if(CMAKE_SYSROOT)
  string(APPEND compiler " --sysroot=${CMAKE_SYSROOT}")
endif()

message(STATUS "Building cudashim")
execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
    "${CUDASHIM_MAKE}" -s -j${cores} -C "${source}" install "BUILD=${build}" "CUDA_MAJOR=${major}"
    "DESTDIR=${binary}" PREFIX=/prefix "LIBDIR=${libdir}" "CC=${compiler}" "AR=${CMAKE_AR}"
    "CFLAGS=-O2 ${CMAKE_C_FLAGS} -Wno-error"
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "cudashim did not build: make said why above.")
endif()
file(GLOB_RECURSE sources shim/* include/*)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS Makefile symbols.list ${sources})

include("${binary}/prefix/${libdir}/cmake/cudashim/cudashim-config.cmake")
set_target_properties(cudashim::cudashim cudashim::static PROPERTIES IMPORTED_GLOBAL TRUE)
_cudashim_finish_at_end_of("${CMAKE_BINARY_DIR}" "${major}")
if(CUDASHIM_INSTALL)
  install(DIRECTORY "${binary}/prefix/" DESTINATION . USE_SOURCE_PERMISSIONS)
endif()
