# Real packages that work with no GPU must give the same output with and without the shim.
LARGE_SUITES += differential
NEEDS_differential += $(call fetched,trials differential)
