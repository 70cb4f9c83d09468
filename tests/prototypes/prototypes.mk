# Compares the prototypes and twins of symbols.list with NVIDIA's headers. It passes by compiling.
PROTOTYPE_FLAGS = -std=c++17 -iquote shim -I$(GEN) -I$(T)/$1 $(call headers,$1)
$(T)/%/prototype_checks.h: symbols.list $(GENERATOR)
	@mkdir -p $(@D)
	$(GENERATE) -v output=$(@F) -v only=$* $< > $@
$(T)/%/prototypes: tests/prototypes/prototypes.cpp $(T)/%/prototype_checks.h $(GEN)/prototypes.h $(HEADERS)
	$(CXX) $(call PROTOTYPE_FLAGS,$*) $(WARNINGS) -Wno-deprecated-declarations -fsyntax-only $<
	touch $@

# It takes a C++ compiler, which `make test` does without.
.PHONY: test-prototypes
test-prototypes: $(MAJORS:%=$(T)/%/prototypes)
