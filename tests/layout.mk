# Passes by compiling. It needs a C++ compiler, so it is part of `make test-all`, not of `make test`.
$(T)/%/layout: tests/layout.cpp shim/base/cuda_types.h shim/base/status.h include/cudashim.h $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(WARNINGS) -iquote shim -I$(@D) $(call headers,$*) -fsyntax-only $<
	$(CXX) $(WARNINGS) -pedantic -fsyntax-only -x c++ include/cudashim.h
	touch $@

.PHONY: test-layout
test-layout: $(MAJORS:%=$(T)/%/layout)
