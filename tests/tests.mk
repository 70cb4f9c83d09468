# The tests, and the downloads that they need. Everything fetched lies in $(CACHE).
include tests/fixtures.mk

CACHE := .cache
PYTHON := $(CACHE)/venv/bin/python
fetched = $(patsubst %,$(CACHE)/%/fetched,$1)
headers = -isystem $(CACHE)/cuda-$(NEWEST_$1)/include
HEADERS := $(call fetched,$(foreach major,$(MAJORS),cuda-$(NEWEST_$(major))))

$(CACHE)/venv/fetched: tests/requirements.txt
	python3 -m venv $(@D)
	$(PYTHON) -m pip install --quiet -r $<
	touch $@
$(CACHE)/%/fetched: | $(CACHE)/venv/fetched
	$(PYTHON) scripts/fetch.py tests/packages.list $(@D)

# The examples, with NVIDIA's headers: NAME-MAJOR is linked with the shim, and -nvidia without.
USE_LIBS = -Wl,--as-needed -ldl -lpthread $(if $(findstring proteus,$@)$(findstring /gpu,$@),-lstdc++)
LINK_DRIVER := $(T)/fake/driver-13.2/libcuda.so.1
WITH_NVIDIA = -Wl,-z,now,--as-needed $(CACHE)/cuda-$(NEWEST_$1)/lib/$(SONAME_$1) $(LINK_DRIVER)
define USES
$(T)/%-$1.o: tests/%.c tests/uses/common.h $(HEADERS) $(GEN)/flags
	@mkdir -p $$(@D)
	$$(TEST_CC) $(call headers,$1) -fPIC -c -o $$@ $$<
$(T)/%-$1$2: $(T)/%-$1.o $(LIB)/libcudashim$1.so | $(SHIM)
	$$(TEST_LINK) $3 $$(filter %.o,$$^) $$(call WITH_SHIM,$1) $$(USE_LIBS)
$(T)/%-$1-nvidia$2: $(T)/%-$1.o $(LINK_DRIVER)
	$$(TEST_LINK) $3 $$(filter %.o,$$^) $(call WITH_NVIDIA,$1) $$(USE_LIBS)
endef
$(foreach major,$(MAJORS),$(eval $(call USES,$(major))) $(eval $(call USES,$(major),.so,-shared)))
USES := $(addprefix $(T)/uses/,$(foreach use,rmm-11 iree-12 vtkm-12 vtkm-13,$(use) $(use)-nvidia) \
    triton-12.so triton-12-nvidia.so)

$(T)/demo: tests/demo/demo.c $(call fake_runtime,11.2)
	$(TEST_LINK) -Wl,-z,now $^
demo: $(SHIM) $(T)/demo $(call fake_runtime,11.0)
	@tests/demo/demo.sh $(BUILD) $(if $(wildcard $(call fetched,cuda-11.0)), \
	    $(CACHE)/cuda-11.0/lib real,$(T)/fake/runtime-11.0 fake)

CHECK := $(CACHE)/check
WITH_CHECK = -iquote tests/support -isystem $(CHECK)/include $(CHECK)/lib/libcheck.so.0 \
    -Wl,-rpath,$(abspath $(CHECK)/lib)
HARNESS := tests/support/harness.c tests/support/harness.h $(call fetched,check)
$(T)/suites: $(sort $(wildcard tests/suites/*.c)) $(HARNESS)
	@mkdir -p $(@D)
	$(PLAIN_CC) $(LDFLAGS) -o $@ $(filter %.c,$^) $(WITH_CHECK)

# These call the shim in their own process, with NVIDIA's headers.
.SECONDEXPANSION:
BRIDGE_SUITES := $(T)/bridges-11 $(T)/bridges-12
$(BRIDGE_SUITES): $(T)/bridges-%: $$(wildcard tests/bridges/*_$$*.c) tests/bridges/model.c \
        tests/bridges/model.h $(HARNESS) $(HEADERS) $(LIB)/libcudashim%.a
	$(TEST_LINK) -rdynamic $(call headers,$*) $(filter %.c %.a,$^) $(WITH_CHECK) $(TEST_LIBS)

# Passes by compiling.
$(T)/%/layout: tests/layout.cpp shim/base/cuda_types.h shim/base/status.h symbols.list $(HEADERS)
	@mkdir -p $(@D)
	sed -En '/_pt/d; s/^(\w+) +runtime +[0-9.,]*$*\.[1-9].*twin=(\w+)\/([0-9]).*/TWIN(\1, \2, \3)/p' \
	    symbols.list > $(@D)/twins.h
	$(CXX) -std=c++17 $(WARNINGS) -iquote shim -I$(@D) $(call headers,$*) -fsyntax-only $<
	$(CXX) $(WARNINGS) -pedantic -fsyntax-only -x c++ include/cudashim.h
	touch $@

RUNTIMES := 11.7 11.8 12.0 12.1 12.2 12.3 12.4 12.5 12.6 12.8 12.9 13.0 13.1 13.2
DRIVERS := 13.2
LINK_STUBS := 12.0 12.1 12.2 12.4 12.5 12.6 12.8 13.0
LINKERS := bfd
ROUNDS := 20
ifdef ALL
RUNTIMES := 11.0 11.1 11.2 11.3 11.5 11.6 $(RUNTIMES)
DRIVERS += 12.9 13.1
LINKERS += gold lld mold
ROUNDS := 1000
endif

# run_suites BUILD, EXCLUDED-FILES, PROGRAMS: has each Check program test that build.
run_suites = rm -rf $1/scratch && mkdir -p $1/scratch && export CK_EXCLUDE_TAGS='$2' ROOT=$(CURDIR) B=$(abspath $1) \
    T=$(abspath $1/tests) SCRATCH=$(abspath $1/scratch) CACHE=$(abspath $(CACHE)) \
    PYTHON=$(abspath $(PYTHON)) PATCHELF=$(abspath $(CACHE)/venv/bin/patchelf) MAJORS='$(MAJORS)' \
    RELEASES='$(RELEASES)' RUNTIMES='$(RUNTIMES)' RUNTIMES_11='$(filter 11.%,$(RUNTIMES))' \
    DRIVERS='$(DRIVERS)' LINK_STUBS='$(LINK_STUBS)' LINKERS='$(LINKERS)' ROUNDS=$(ROUNDS) \
    LINK='$(CC) $(CFLAGS) $(LDFLAGS) $(PROGRAM_LDFLAGS)' VERSION=$(VERSION) \
    $(foreach program,$3,&& $(SUITE_LAUNCHER) $(program))

.PHONY: demo test test-all check-symbols add-release
test: fixtures $(T)/suites $(BRIDGE_SUITES) $(MAJORS:%=$(T)/%/layout) $(T)/demo $(USES) \
        $(call fetched,venv $(RUNTIMES:%=cuda-%) $(DRIVERS:%=driver-%) $(LINK_STUBS:%=link-stub-%))
	@$(call run_suites,$(BUILD),installing packages trials real_aarch64 $(if $(ALL),,privileged),$(BRIDGE_SUITES) $(T)/suites)

docs/coverage.md: FORCE
	python3 -B scripts/coverage.py symbols.list tests/gpu/compared.sh > $@

check-symbols:
	python3 scripts/symbols.py check symbols.list $(or $(CUDA),$(error name a toolkit or library: CUDA=PATH))
add-release:
	python3 scripts/symbols.py add symbols.list $(or $(CUDA),$(error name the new libraries: CUDA='PATH...'))

include scripts/packaging/packages.mk
include tests/matrix.mk
include tests/gpu/gpu.mk
include tests/fuzz/fuzz.mk
include tests/bench/bench.mk
include tests/lint.mk
