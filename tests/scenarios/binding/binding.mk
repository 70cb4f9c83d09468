LIBRARY_SUITES += binding
