# A user of ../installed, who knows nothing of the shim. The programs go in bin/.
cmake_minimum_required(VERSION 3.18)
project(user C)
find_package(installed REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
foreach(library SHARED-PRIVATE SHARED-PUBLIC STATIC-PRIVATE STATIC-PUBLIC embedded)
  add_executable(${library} ../main.c)
  target_link_libraries(${library} installed::${library})
endforeach()
