# Programs of Debian's, with and without the preload. .ci/run names the packages.
LARGE_SUITES += unchanged
NEEDS_unchanged += $(call fetched,musl)
