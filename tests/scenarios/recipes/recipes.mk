LARGE_SUITES += recipes
NEEDS_recipes += wheel $(call fetched,nvcc-12 cmake-projects pytorch)
