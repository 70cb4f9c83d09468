# `make` fills $(BUILD) in the shape of an install prefix. `make help` lists the other targets.
VERSION := 0.4.0

# Not from the environment: conda sets BUILD to a machine triplet.
BUILD := build
CFLAGS ?= -O2 -g
AWK ?= awk
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

# The major that plain -lcudashim pins: the toolkit's, or 0 for none.
TOOLKITS = $(CUDA_PATH) $(CUDA_HOME) $(dir $(shell command -v nvcc)).. /usr/local/cuda
TOOLKIT_HEADER = $(firstword $(wildcard $(foreach root,$(filter /%,$(TOOLKITS)), \
    $(root)/include/cuda_runtime_api.h $(root)/targets/*/include/cuda_runtime_api.h)))
ifeq ($(strip $(CUDA_MAJOR)),)
override CUDA_MAJOR := $(or $(if $(TOOLKIT_HEADER),$(shell \
    $(AWK) '$$2 == "CUDART_VERSION" { print int($$3 / 1000); exit }' $(TOOLKIT_HEADER))),0)
endif
override CUDA_MAJOR := $(strip $(CUDA_MAJOR))
MAJORS := $(shell $(AWK) '$$1 == "major" { print $$2 }' symbols.list)
ifeq ($(filter $(CUDA_MAJOR),0 $(MAJORS)),)
$(error CUDA_MAJOR is $(CUDA_MAJOR): it takes one of $(MAJORS), or 0 for the driver alone)
endif
soname = $(if $(filter 0,$1),libcuda.so.1,$(shell \
    $(AWK) '$$1 == "major" && $$2 == $1 { print $$3 }' symbols.list | tr -d '\r'))

LIB := $(BUILD)/lib
OBJ := $(BUILD)/obj
GEN := $(BUILD)/gen
SHIM := $(LIB)/libcudashim.so.1
COMMAND := $(BUILD)/bin/cudashim
JITLINK_HELPER := $(LIB)/cudashim/cudashim-jitlink

INCLUDES := -D_GNU_SOURCE -Iinclude -iquote shim -I$(GEN)
WARNINGS := -Wall -Wextra $(WERROR)
# No LTO: the archives are partial links, and assembly is the only caller of much of the code.
COMPILE = $(CC) $(INCLUDES) $(CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) -fPIC -fvisibility=hidden \
    -fno-lto -fdebug-prefix-map='$(CURDIR)'=. -MMD -MP -c -o $@ $<
LINK_SHARED = $(CC) $(CFLAGS) $(LDFLAGS) -fno-lto -shared -o $@
SYSTEM_LIBS := -Wl,--as-needed -ldl -lpthread
# A library that may be preloaded links these instead, so that it loads on glibc 2.17 wherever it was built.
OLD_GLIBC_PARTS := $(addprefix $(OBJ)/,entries/old_glibc.o old-glibc/libdl.so.2 old-glibc/libpthread.so.0)
# A sanitizer's runtime defines the same names, and must have those calls.
ifeq ($(findstring -fsanitize,$(CFLAGS)),)
FOR_OLD_GLIBC := -Wl,--as-needed,--wrap=glob $(OLD_GLIBC_PARTS)
else
FOR_OLD_GLIBC := $(SYSTEM_LIBS)
endif

objects_in = $(patsubst shim/%.c,$(OBJ)/%.o,$(sort $(wildcard $(1:%=shim/%/*.c) $(1:%=shim/%/*/*.c))))
COMMAND_ONLY := $(OBJ)/image/family.o $(OBJ)/image/imports.o $(OBJ)/image/sections.o
CORE := $(filter-out $(COMMAND_ONLY),$(call objects_in,base image find dispatch serve))

FRONT_GENERATOR := scripts/symbols.awk scripts/front.awk
generate_front = LC_ALL=C $(AWK) $(FRONT_GENERATOR:%=-f %) -v output=$1 symbols.list
FRONTS := $(foreach release,$(shell $(call generate_front,releases) 2>/dev/null),$(release) $(release)-emulate)

PLACEHOLDERS := $(LIB)/cudashim/stand-in/placeholder.so $(LIB)/cudashim/stand-in/link-name.so
PRELOADED := $(SHIM) $(addprefix $(LIB)/cudashim/,stand-in/link-name.so last-resort.so watcher.so)
PRELOAD := $(LIB)/cudashim/preload
IS_X86 := $(filter x86_64%,$(shell $(CC) -dumpmachine))
PRELOAD_LINKS := $(foreach folder,$(PRELOAD) $(addprefix $(PRELOAD)/,$(if $(IS_X86),x86_64 haswell xeon_phi,aarch64)), \
    $(addprefix $(folder)/,$(notdir $(PRELOADED))))
PRODUCTS := $(SHIM) $(COMMAND) $(JITLINK_HELPER) $(LIB)/cudashim/last-resort.so \
    $(PRELOAD_LINKS) $(if $(IS_X86),$(addprefix $(PRELOAD)/i686/,$(notdir $(PRELOADED)))) \
    $(BUILD)/include/cudashim.h \
    $(foreach suffix,so a,$(LIB)/libcudashim.$(suffix) $(MAJORS:%=$(LIB)/libcudashim%.$(suffix))) \
    $(foreach major,0 $(MAJORS),$(LIB)/cudashim/link/$(major).so $(LIB)/cudashim/stand-in/$(major).so) \
    $(foreach place,driver placeholder,$(LIB)/cudashim/$(place)/libcuda.so.1 $(LIB)/cudashim/$(place)/libcuda.so) \
    $(PLACEHOLDERS) $(MAJORS:%=$(LIB)/cudashim/link-name-%/libcudart.so) \
    $(FRONTS:%=$(LIB)/cudashim/front/%.so) $(LIB)/cudashim/link-name.so $(LIB)/cudashim/watcher.so \
    $(foreach major,$(MAJORS),$(LIB)/cudashim/runtime-$(major)/$(call soname,$(major)))

.PHONY: all clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
# V=1 shows the commands.
$(filter-out 0,$(V)).SILENT:
MAKEFLAGS += --no-builtin-rules

all: $(PRODUCTS)

clean:
	rm -rf $(BUILD)

# Rewrites $@ only when its text changes, so that other flags or another major cause a rebuild.
remember = @mkdir -p $(@D); text='$(subst ','\'',$1)'; \
    printf '%s\n' "$$text" | cmp -s - $@ || printf '%s\n' "$$text" > $@

$(GEN)/flags: FORCE
	$(call remember,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(WERROR))
$(GEN)/major: FORCE
	$(call remember,$(CUDA_MAJOR))

GENERATOR := scripts/symbols.awk scripts/implementations.awk scripts/generate.awk
GENERATE = LC_ALL=C $(AWK) $(GENERATOR:%=-f %)
GENERATED_C := $(GEN)/lists.h $(GEN)/prototypes.h $(GEN)/registry.inc
GENERATED := $(GENERATED_C) $(GEN)/entries.inc $(GEN)/exports.map $(GEN)/exports.txt
$(GENERATED): symbols.list $(GENERATOR)
	@mkdir -p $(@D)
	$(GENERATE) -v output=$(@F) $< > $@
	$(if $(filter %.txt,$@),LC_ALL=C sort -o $@ $@)
$(GEN)/front_functions.h: symbols.list $(FRONT_GENERATOR)
	@mkdir -p $(@D)
	$(call generate_front,header) > $@
$(GEN)/version.h: FORCE
	$(call remember,static const char shim_version[] = "$(VERSION)";)
GENERATED_C += $(GEN)/front_functions.h $(GEN)/version.h

$(OBJ)/%.o: shim/%.c $(GENERATED_C) $(GEN)/flags
	@mkdir -p $(@D)
	$(COMPILE)
$(OBJ)/%.o: shim/%.S $(GEN)/entries.inc $(GEN)/flags
	@mkdir -p $(@D)
	$(COMPILE)

# Objects that are built once for each major.
define FOR_MAJOR
$(OBJ)/$1/%.o: shim/%.c $(GENERATED_C) $(GEN)/flags
	@mkdir -p $$(@D)
	$$(COMPILE) -DMAJOR=$1
$(OBJ)/$1/%.o: shim/%.S $(GEN)/entries.inc $(GEN)/flags
	@mkdir -p $$(@D)
	$$(COMPILE) -DMAJOR=$1
endef
$(foreach major,0 $(MAJORS),$(eval $(call FOR_MAJOR,$(major))))

$(filter %.so.2 %.so.0,$(OLD_GLIBC_PARTS)): shim/entries/old_glibc_stub.c shim/base/machine.h $(GEN)/flags
	@mkdir -p $(@D)
	echo 'GLIBC_2.2.5 {}; GLIBC_2.3.3 {}; GLIBC_2.17 {};' > $@.map
	$(LINK_SHARED) $(INCLUDES) $(if $(findstring libdl,$(@F)),-DLIBDL) -fPIC -nostdlib -fno-sanitize=all $< \
	    -Wl,-soname,$(@F),--version-script,$@.map

$(OBJ)/entries/next_dlsym.o: private COMPILE += -fno-sanitize=all
SHARED_ENTRIES := $(patsubst %,$(OBJ)/entries/%.o,shared start query dlsym next_dlsym dlsym_hook hand_out tools \
    hidden load_hook sanitizers)
$(SHIM): $(SHARED_ENTRIES) $(CORE) $(GEN)/exports.map $(GEN)/exports.txt $(OLD_GLIBC_PARTS)
	@mkdir -p $(@D)
	$(LINK_SHARED) $(SHARED_ENTRIES) $(CORE) -Wl,-soname,$(@F),--version-script,$(GEN)/exports.map \
	    -Wl,-z,nodelete,-z,defs,--wrap=dlsym $(FOR_OLD_GLIBC)
	scripts/check-exports.sh $@ $(GEN)/exports.txt

# The command finds the library by a relative path, so that an installed tree can move.
FULL_LIBDIR = $(abspath $(if $(filter /%,$(LIBDIR)),,$(PREFIX)/)$(LIBDIR))
relative = $(shell realpath -ms --relative-to='$1' '$2')
$(GEN)/command.h: FORCE
	$(call remember,static const char version[] = "$(VERSION)"$(COMMA) \
	    installed_libraries[] = "$(call relative,$(PREFIX)/bin,$(FULL_LIBDIR))";)
COMMA := ,
CLI := $(call objects_in,cli) $(COMMAND_ONLY)
$(OBJ)/cli/main.o $(OBJ)/cli/machine/own_files.o: $(GEN)/command.h
$(COMMAND): $(CLI) $(CORE) $(OBJ)/0/entries/archive.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -fno-lto -o $@ $^ $(SYSTEM_LIBS)

$(JITLINK_HELPER): $(OBJ)/helper/jitlink.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -fno-lto -o $@ $^ $(SYSTEM_LIBS)

$(BUILD)/include/cudashim.h: include/cudashim.h
	@mkdir -p $(@D)
	cp $< $@

# The link stubs lie outside lib/, where ldconfig would take them for the library.
$(LIB)/cudashim/link/%.so: $(OBJ)/%/entries/link_stub.o
	@mkdir -p $(@D)
	echo 'CUDASHIM_1 { global: cu*; local: *; };' \
	    $(if $(filter-out 0,$*),'CUDASHIM_RT$* {}; $(call soname,$*) {};') > $<.map
	$(LINK_SHARED) -nostdlib -s $< -Wl,-soname,$(notdir $(SHIM)),--version-script,$<.map
$(MAJORS:%=$(LIB)/libcudashim%.so): $(LIB)/libcudashim%.so: $(LIB)/cudashim/link/%.so
	echo 'INPUT(cudashim/link/$*.so)' > $@
$(LIB)/libcudashim.so: $(LIB)/cudashim/link/$(CUDA_MAJOR).so $(GEN)/major
	echo 'INPUT(cudashim/link/$(CUDA_MAJOR).so)' > $@

# One object, in which only CUDA's names and the API's can clash with the embedding program's.
$(OBJ)/%/cudashim.o: $(OBJ)/%/entries/archive.o $(OBJ)/%/entries/start_embedded.o \
        $(OBJ)/%/entries/query.o $(CORE)
	$(CC) -r -nostdlib -o $@ $^
	$(OBJCOPY) --wildcard -G 'cu*' -G '__cuda*' $@
ARCHIVE = mkdir -p $(@D) && rm -f $@ && $(AR) rcsD $@ $<
$(MAJORS:%=$(LIB)/libcudashim%.a): $(LIB)/libcudashim%.a: $(OBJ)/%/cudashim.o
	$(ARCHIVE)
$(LIB)/libcudashim.a: $(OBJ)/$(CUDA_MAJOR)/cudashim.o $(GEN)/major
	$(ARCHIVE)

# Neutral file names: some programs take the first "libcudart" in /proc/self/maps for the runtime.
STAND_IN_PARTS := $(OBJ)/entries/stand_in_bind.o $(OBJ)/base/functions.o $(SHIM)
define link_stand_in
@mkdir -p $(@D)
echo '$(if $(filter-out 0,$1),$(call soname,$1)) { global: cu*; __cuda*; local: *; };' > $(OBJ)/$(@F).map
$(LINK_SHARED) $^ -Wl,-soname,$2,--version-script,$(OBJ)/$(@F).map -Wl,-rpath,'$$ORIGIN/../..'
endef
$(LIB)/cudashim/stand-in/%.so: $(OBJ)/%/entries/stand_in.o $(STAND_IN_PARTS)
	$(call link_stand_in,$*,$(call soname,$*))
$(PLACEHOLDERS): $(OBJ)/0/entries/stand_in.o $(OBJ)/entries/placeholder.o $(STAND_IN_PARTS)
	$(call link_stand_in,0,libcuda.so$(if $(filter placeholder.so,$(@F)),.1))
$(LIB)/cudashim/placeholder/libcuda.so.1 $(LIB)/cudashim/placeholder/libcuda.so: | $(LIB)/cudashim/stand-in/placeholder.so
	mkdir -p $(@D) && ln -sf ../stand-in/placeholder.so $@
$(LIB)/cudashim/driver/libcuda.so.1 $(LIB)/cudashim/driver/libcuda.so: | $(LIB)/cudashim/stand-in/0.so
	mkdir -p $(@D) && ln -sf ../stand-in/0.so $@
define RUNTIME_STAND_IN
$(LIB)/cudashim/runtime-$1/$(call soname,$1): | $(LIB)/cudashim/stand-in/$1.so
	mkdir -p $$(@D) && ln -sf ../stand-in/$1.so $$@
endef
$(foreach major,$(MAJORS),$(eval $(call RUNTIME_STAND_IN,$(major))))

# A front is a stand-in's entries with most of them hidden. `run` makes the link that it needs. Its
# RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH, and also serves the driver.
$(OBJ)/libcudashim-driver.so: $(GEN)/flags
	@mkdir -p $(@D)
	$(LINK_SHARED) -nostdlib -Wl,-soname,$(@F) -x c /dev/null
$(LIB)/cudashim/front/%.so: $(OBJ)/0/entries/stand_in.o $(OBJ)/entries/front_bind.o \
        $(addprefix $(OBJ)/,base/functions.o base/mapped_file.o image/object.o libcudashim-driver.so) | $(OLD_GLIBC_PARTS)
	@mkdir -p $(@D)
	$(call generate_front,$*) > $(OBJ)/front-$*.map
	$(LINK_SHARED) -s -Wl,--no-as-needed $^ -Wl,-soname,libcuda.so.1,--version-script,$(OBJ)/front-$*.map \
	    -Wl,-z,nodelete,--disable-new-dtags,-rpath,'$$ORIGIN' $(FOR_OLD_GLIBC)
# Once loaded, it answers to libcuda.so with whatever holds the name libcuda.so.1: for activate().
$(LIB)/cudashim/link-name.so: $(LIB)/cudashim/stand-in/0.so
	$(LINK_SHARED) -nostdlib -s -Wl,--no-as-needed,-soname,libcuda.so,-rpath,'$$ORIGIN/driver' $<
# The same for a runtime, which some programs open as libcudart.so.
$(LIB)/cudashim/link-name-%/libcudart.so: $(LIB)/cudashim/stand-in/%.so
	@mkdir -p $(@D)
	$(LINK_SHARED) -nostdlib -s -Wl,--no-as-needed,-soname,$(@F) $<

# What `why` preloads beside the shim, and what `run` does for installed libraries or with no driver.
$(LIB)/cudashim/watcher.so: $(addprefix $(OBJ)/entries/,watcher_hooks.o watcher.o) $(OBJ)/base/record.o $(OBJ)/image/family.o
$(LIB)/cudashim/last-resort.so: $(addprefix $(OBJ)/entries/,last_resort_dlopen.o last_resort.o)
$(LIB)/cudashim/watcher.so $(LIB)/cudashim/last-resort.so: $(OBJ)/base/mapped_file.o $(OBJ)/image/object.o | $(OLD_GLIBC_PARTS)
	@mkdir -p $(@D)
	$(LINK_SHARED) $^ -Wl,-z,nodelete,-z,now $(FOR_OLD_GLIBC)

# LD_PRELOAD names these through $PLATFORM, which glibc's loader replaces. musl's does not, and passes over a
# path that it cannot open. A 32-bit program gets an empty library in place of an error line. The links in the
# folder itself serve where a shell has replaced the word with nothing.
$(PRELOAD_LINKS):
	mkdir -p $(@D) && ln -sf $(call relative,$(@D),$(firstword $(filter %/$(@F),$(PRELOADED)))) $@
$(addprefix $(PRELOAD)/i686/,$(notdir $(PRELOADED))): $(GEN)/flags
	mkdir -p $(@D) && $(CC) $(LDFLAGS) -m32 -shared -nostdlib -s -Wl,-z,noexecstack -o $@ -x assembler /dev/null

define HELP
all            the library and the command, in $(BUILD)/; this is plain `make`
install        into PREFIX ($(PREFIX)), under DESTDIR
uninstall      the reverse
clean          removes $(BUILD)/, and keeps the downloads in .cache/
demo           one binary fails on an old runtime, then runs on it
test           the tests that need no GPU; ONLY='SUITE SUITE/NAME' chooses some
test-all       every test that needs no GPU, on every variant of the build
gpu-programs   builds what the GPU tests run, with no GPU
test-gpu       the tests that need a GPU
fuzz           each fuzzer, for FUZZ_SECONDS
lint           the order of layers, the formatters and the linters
format         rewrites the code as lint wants it
bench          costs with no GPU
bench-gpu      costs on a GPU
dist           the source archive
wheel          a wheel for any x86-64 system, in dist/
conda          the conda packages, in dist/
abi-record     accepts a change to the exported symbols or the installed paths
add-release    adds a CUDA release to symbols.list; see docs/architecture.md
endef
.PHONY: help
help:
	@:$(info $(HELP))

-include $(wildcard $(OBJ)/*.d $(OBJ)/*/*.d $(OBJ)/*/*/*.d)
include scripts/packaging/install.mk
-include tests/tests.mk
