LARGE_SUITES += cmake
NEEDS_cmake += $(call fetched,nvcc-12 nvcc-13.5 cmake-oldest cmake-newest cmake-projects)
