include(CMakeFindDependencyMacro)
find_dependency(cudashim)
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
