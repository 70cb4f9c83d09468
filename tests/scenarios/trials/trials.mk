# Programs that others built, from conda-forge and PyPI, on a machine that has no driver.
LARGE_SUITES += trials
NEEDS_trials += $(call fetched,trials cuda-11.0)
