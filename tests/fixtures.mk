# What the suites run, built in $(T) with the same compiler and flags as the shim. Needs no download.
T := $(BUILD)/tests
TEST_CC = $(CC) $(INCLUDES) -I$(T) -std=c11 $(WARNINGS) $(CFLAGS) -fno-lto
PLAIN_CC = $(TEST_CC) -fno-sanitize=all
TEST_LINK = mkdir -p $(@D) && $(TEST_CC) $(LDFLAGS) $(PROGRAM_LDFLAGS) -o $@
TEST_LIBS := -Wl,--no-as-needed -ldl -lpthread
WITH_SHIM = -L$(LIB) -Wl,-rpath,$(abspath $(LIB)) -lcudashim$1
with_fakes = $(T)/fake/driver-$(LATEST)/libcuda.so.1 $(call fake_runtime,$(NEWEST_$1))
major_of = $(basename $1)
fake_runtime = $(T)/fake/runtime-$1/$(SONAME_$(call major_of,$1))
$(foreach major,$(MAJORS),$(eval SONAME_$(major) := $(call soname,$(major))))

NAMES = $(AWK) -f tests/support/names.awk
$(T)/%/names.h: symbols.list tests/support/names.awk
	@mkdir -p $(@D)
	$(NAMES) -v table=$(if $(filter 0,$*),driver,$*) -v format='X(%s)' $< > $@
$(T)/driver_names.h: $(T)/0/names.h
	cp $< $@

# The fakes read more of the stack than most callers wrote, so no sanitizer may watch them.
$(T)/%/fake_exports.o: tests/fakes/fake_exports.c tests/fakes/fake.h $(T)/%/names.h $(GEN)/flags
	$(PLAIN_CC) -O0 -g0 -fPIC -I$(@D) -DMAJOR=$* -c -o $@ $<
$(T)/fake.o: tests/fakes/fake.c tests/fakes/fake.h $(GEN)/flags
	@mkdir -p $(@D)
	$(PLAIN_CC) -fPIC -c -o $@ $<

# release_map TABLE, RELEASE, VERSION: writes $@.map, which exports the names of that release.
release_map = mkdir -p $(@D) && { echo '$3 { global:'; \
    $(NAMES) -v table=$1 -v release=$2 -v format='%s;' symbols.list; echo 'local: *; };'; } > $@.map
LINK_RELEASE = $(PLAIN_CC) $(LDFLAGS) -fPIC -shared -o $@ $(filter %.o %.c,$^) \
    -Wl,-Bsymbolic,-soname,$(@F),--version-script,$@.map
LINK_FAKE = echo 'const int fake_release = $(subst .,0,$1)0;' | $(LINK_RELEASE) -x c -

$(T)/fake/driver-%/libcuda.so.1: $(T)/0/fake_exports.o $(T)/fake.o
	$(call release_map,driver,$*)
	$(call LINK_FAKE,$*)
define FAKE_RUNTIME
$(T)/fake/runtime-$1.%/$(SONAME_$1): $(T)/$1/fake_exports.o $(T)/fake.o
	$$(call release_map,$1,$1.$$*,$$(@F))
	$$(call LINK_FAKE,$1.$$*)
endef
$(foreach major,$(MAJORS),$(eval $(call FAKE_RUNTIME,$(major))))

# facade/RELEASE has that release's names; facade/no-lookup-RELEASE lacks cuGetProcAddress too.
$(T)/facade/%/libcuda.so.1: tests/fakes/facade.c $(OBJ)/0/entries/stand_in.o $(OBJ)/base/functions.o
	$(call release_map,driver,$(*:no-lookup-%=%))
	$(if $(filter no-lookup-%,$*),sed -i /cuGetProcAddress/d $@.map)
	$(LINK_RELEASE) -ldl

$(T)/sandbox.so: tests/support/sandbox.c $(GEN)/flags
$(T)/interposer.so: tests/fakes/interposer.c $(GEN)/flags
$(T)/sandbox.so $(T)/interposer.so:
	@mkdir -p $(@D)
	$(PLAIN_CC) $(LDFLAGS) -fPIC -shared -o $@ $< -ldl

$(T)/%/probe.o: tests/programs/probe.c $(T)/%/names.h $(T)/driver_names.h include/cudashim.h $(GEN)/flags
	$(TEST_CC) -fPIC -I$(@D) -DMAJOR=$* -c -o $@ $<
$(T)/%/probe-weak.o: tests/programs/probe.c $(T)/%/probe.o
	$(TEST_CC) -fPIC -I$(@D) -DMAJOR=$* -DWITHOUT_SHIM -c -o $@ $<

# Each probe is a program, and with .so a plugin.
PROBE_KIND = $(if $(filter %.so,$@),-shared -Xlinker -Bsymbolic,-rdynamic)
define PROBES
$(T)/linked-$1 $(T)/linked-$1.so: $(T)/$1/probe.o $(LIB)/libcudashim$1.so | $(SHIM)
	$$(TEST_LINK) $$(PROBE_KIND) $$< $$(call WITH_SHIM,$1) $(TEST_LIBS)
$(T)/static-$1 $(T)/static-$1.so: $(T)/$1/probe.o $(LIB)/libcudashim$1.a
	$$(TEST_LINK) $$(PROBE_KIND) $$^ $(TEST_LIBS)
$(T)/nvidia-$1 $(T)/nvidia-$1.so: $(T)/$1/probe-weak.o $(call with_fakes,$1)
	$$(TEST_LINK) $$(PROBE_KIND) $$^ $(TEST_LIBS)
endef
$(foreach major,$(MAJORS),$(eval $(call PROBES,$(major))))

$(T)/first_calls $(T)/faults $(T)/lookups: $(T)/%: tests/programs/%.c $(T)/driver_names.h \
        $(LIB)/libcudashim12.so | $(SHIM)
	$(TEST_LINK) -rdynamic $< $(call WITH_SHIM,12) $(TEST_LIBS)
$(T)/host: tests/programs/host.c $(GEN)/flags
	$(TEST_LINK) $< $(TEST_LIBS)
$(T)/plugin.so: tests/programs/plugin.c $(LIB)/libcudashim12.so | $(SHIM)
	$(TEST_LINK) -fPIC -shared $< $(call WITH_SHIM,12)
$(T)/plugin-static.so: tests/programs/plugin.c $(LIB)/libcudashim12.a
	$(TEST_LINK) -fPIC -shared $^ $(TEST_LIBS)

FAKES := $(T)/sandbox.so \
    $(foreach release,$(RELEASES),$(T)/fake/driver-$(release)/libcuda.so.1 $(call fake_runtime,$(release)))
FIXTURES := $(FAKES) $(addprefix $(T)/,interposer.so first_calls faults lookups host plugin.so \
        plugin-static.so $(foreach kind,linked static nvidia,$(MAJORS:%=$(kind)-%) $(MAJORS:%=$(kind)-%.so)) \
        $(patsubst %,facade/%/libcuda.so.1,11.0 $(DRIVERS:%=no-lookup-%)))

.PHONY: fixtures
fixtures: all $$(FIXTURES)
