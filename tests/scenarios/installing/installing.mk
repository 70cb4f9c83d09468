LARGE_SUITES += installing
NEEDS_installing += $(T)/demo $(call fetched,cuda-11.0 nvcc-12)
