# The tests, and the downloads that they need. Everything fetched lies in $(CACHE).
#
# Each tests/*/*.mk and tests/scenarios/*/*.mk is read, and may add to these:
#   NEEDS_suite     what to build before that suite runs, and what more its scenarios may fetch
#   FIXTURES        what any scenario may use, and every variant builds; nothing that needs a download
#   LARGE_SUITES    suites that `make test-all` runs, and `make test` only when ONLY names them
#   LIBRARY_SUITES  suites that also run over the variants of tests/matrix.mk
#   C_SUITES        suites written in C, each named after its file
#   C_PROGRAMS      the Check programs that hold those
#   TEST_VARIABLES  names of the make variables that scenarios can read
#
# Of the fixtures and the downloads, a scenario gets those that its text names: see named_files.sh.
.SECONDEXPANSION:
include tests/releases.mk
include tests/fixtures.mk

CACHE := .cache
PYTHON := $(CACHE)/venv/bin/python
fetched = $(patsubst %,$(CACHE)/%/fetched,$1)
headers = -isystem $(CACHE)/cuda-$(TOOLKIT_$1)/include
HEADERS := $(call fetched,$(foreach major,$(MAJORS),cuda-$(TOOLKIT_$(major))))

# Debian packs pip and the venv module's copy of it apart. Either will do. A venv keeps the path that
# made it, so that must not be a link which may go.
$(CACHE)/venv/fetched: tests/requirements.txt
	"$$(realpath "$$(command -v python3)")" -m venv --clear $(@D) >/dev/null || \
	    python3 -m pip --python $(PYTHON) install --quiet pip
	$(PYTHON) -m pip install --quiet -r $<
	touch $@
$(CACHE)/%/fetched: | $(CACHE)/venv/fetched
	$(PYTHON) scripts/fetch.py $(@D) tests/packages.list $(wildcard tests/scenarios/*/packages.list)

# The examples, with NVIDIA's headers: NAME-MAJOR is linked with the shim, and -nvidia without.
USE_LIBS = -Wl,--as-needed -ldl -lpthread $(if $(findstring proteus,$@)$(findstring /gpu,$@),-lstdc++)
LINK_DRIVER := $(T)/fake/driver-$(LATEST)/libcuda.so.1
WITH_NVIDIA = -Wl,-z,now,--as-needed $(CACHE)/cuda-$(TOOLKIT_$1)/lib/$(SONAME_$1) $(LINK_DRIVER)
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
$(T)/scenarios: tests/support/scenarios.c $(HARNESS)
	@mkdir -p $(@D)
	$(PLAIN_CC) $(LDFLAGS) -o $@ $(filter %.c,$^) $(WITH_CHECK)

JOBS := $(shell nproc)
LINKERS := bfd $(if $(ALL),gold lld mold)
ROUNDS := $(if $(ALL),1000,20)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(PROGRAM_LDFLAGS)
TEST_VARIABLES := JOBS VERSION MAJORS $(RELEASE_VARIABLES) $(MAJORS:%=SONAME_%) LINKERS ROUNDS LINK
LARGE_SUITES :=
C_SUITES :=
C_PROGRAMS :=

include scripts/packaging/packages.mk
include tests/matrix.mk
include tests/layout.mk
include $(sort $(wildcard tests/*/*.mk tests/scenarios/*/*.mk))
include tests/lint.mk

# real_aarch64 needs a build for that architecture, so only its variant runs it.
SUITES := $(filter-out real_aarch64,$(sort $(C_SUITES) \
    $(notdir $(patsubst %/,%,$(dir $(wildcard tests/scenarios/*/*.sh))))))
# ONLY also takes the path of a scenario, or of its folder.
CHOSEN := $(or $(patsubst %/,%,$(basename $(ONLY:tests/scenarios/%=%))),$(filter-out $(LARGE_SUITES),$(SUITES)))
CHOSEN_SUITES := $(foreach test,$(CHOSEN),$(firstword $(subst /, ,$(test))))

# run_suites TESTS, PROGRAMS: has those Check programs run those tests, or suites, on this build.
run_suites = ROOT=$(CURDIR) B=$(abspath $(BUILD)) T=$(abspath $(T)) CACHE=$(abspath $(CACHE)) \
    DIST=$(abspath $(DIST)) $(foreach name,$(TEST_VARIABLES),$(name)='$(strip $($(name)))') \
    CHOSEN='$(strip $1)' $(SUITE_LAUNCHER) tests/support/run_suites.sh $2

# Side by side, benchmarks would disturb one another, and so would the suites that count the GPU's
# free memory or share a directory for their output.
ifneq ($(filter bench% test-gpu%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

.PHONY: demo test test-all check-symbols add-release
CHOSEN_PROGRAMS := $(if $(filter $(C_SUITES),$(CHOSEN_SUITES)),$(C_PROGRAMS)) $(T)/scenarios
SUITE_NEEDS := $(foreach suite,$(CHOSEN_SUITES),$(NEEDS_$(suite)))
ON_OFFER := $(FIXTURES) $(T)/demo $(USES) $(filter %/fetched,$(SUITE_NEEDS)) \
    $(call fetched,$(RUNTIMES:%=cuda-%) $(DRIVERS:%=driver-%) $(LINK_STUBS:%=link-stub-%))
NAMED = $(patsubst T/%,$(T)/%,$(patsubst CACHE/%,$(CACHE)/%,$(shell tests/support/named_files.sh $(CHOSEN))))
# Only `make test` reads the scenarios for names: that would slow every other use of make.
test: all $(FAKES) $(CHOSEN_PROGRAMS) $(filter-out %/fetched,$(SUITE_NEEDS)) \
        $(if $(filter test,$(MAKECMDGOALS)),$(filter $(NAMED),$(ON_OFFER)))
	@$(call run_suites,$(CHOSEN),$(CHOSEN_PROGRAMS))

docs/coverage.md: FORCE
	python3 -B scripts/coverage.py symbols.list tests/gpu/compared.sh > $@.new || { rm $@.new; false; }
	mv $@.new $@

check-symbols:
	python3 -B scripts/symbols.py check symbols.list $(or $(CUDA),$(error name a toolkit or library: CUDA=PATH))
add-release:
	python3 -B scripts/symbols.py add symbols.list $(or $(CUDA),$(error name the new libraries: CUDA='PATH...'))
