NEEDS_install = $(RUN_FIXTURES) $(call fetched,decompressors)
NEEDS_installed = $(RUN_FIXTURES)
LARGE_SUITES += install_real
NEEDS_install_real = $(RUN_FIXTURES)
