# It needs the cross compiler.
LARGE_SUITES += aarch64_protection
