# install, uninstall and dist. No installed file holds an absolute path, so the tree can be moved.
DESCRIPTIONS := $(foreach major,- $(MAJORS),$(LIB)/pkgconfig/cudashim$(major:-=).pc) \
    $(patsubst scripts/packaging/cmake/%.in,$(LIB)/cmake/cudashim/%,$(wildcard scripts/packaging/cmake/*.in))
MANUAL := $(BUILD)/share/man/man1/cudashim.1
COMPLETION := $(BUILD)/share/bash-completion/completions/cudashim
PYTHON_FILES := $(patsubst shim/python/%,$(LIB)/cudashim/python/%, \
    shim/python/cudashim/__init__.py $(wildcard shim/python/cudashim/*/*.py))
MODULEFILE := share/modulefiles/cudashim/$(VERSION)
PRODUCTS += $(PYTHON_FILES)
all: $(PRODUCTS) $(DESCRIPTIONS) $(MANUAL) $(COMPLETION)

$(PYTHON_FILES): $(LIB)/cudashim/python/%: shim/python/%
	install -D -m 644 $< $@

# fill TEMPLATE, LINK-NAME-SUFFIX, PREFIX-FROM-LIBDIR
fill = sed 's|@VERSION@|$(VERSION)|; s|@MAJOR@|$2|; s|@MAJORS@|$(MAJORS)|; s|@PREFIX@|$3|' $1
define DESCRIBE
$1/pkgconfig/cudashim.pc $(MAJORS:%=$1/pkgconfig/cudashim%.pc): $1/pkgconfig/%.pc: \
        scripts/packaging/cudashim.pc.in $(GEN)/command.h
	mkdir -p $$(@D) && $$(call fill,$$<,$$(*:cudashim%=%),$2) > $$@
$1/cmake/cudashim/%.cmake: scripts/packaging/cmake/%.cmake.in $(GEN)/command.h
	mkdir -p $$(@D) && $$(call fill,$$<,,$2) > $$@
endef
$(eval $(call DESCRIBE,$(LIB),..))
$(eval $(call DESCRIBE,$(GEN)/installed,$$(call relative,$$(FULL_LIBDIR),$$(PREFIX))))

$(MANUAL): docs/cudashim.1 $(GEN)/command.h
	mkdir -p $(@D) && $(call fill,$<) > $@
$(GEN)/installed/$(MODULEFILE): scripts/packaging/modulefile.in $(GEN)/command.h
	mkdir -p $(@D) && sed 's|@LIBDIR@|$(call relative,$(PREFIX),$(FULL_LIBDIR))|' $< > $@
$(COMPLETION): scripts/packaging/completion.bash
	install -D -m 644 $< $@

$(BUILD)/wheel-command: scripts/packaging/wheel_command.c
	@mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE $(CPPFLAGS) -std=c11 $(WARNINGS) $(CFLAGS) $(LDFLAGS) -s -o $@ $<

LIB_FILES := $(patsubst $(LIB)/%,%,$(filter $(LIB)/%,$(PRODUCTS)))
DESCRIPTION_FILES := $(DESCRIPTIONS:$(LIB)/%=%)
OTHER_FILES := $(patsubst $(BUILD)/%,%,$(filter-out $(LIB)/%,$(PRODUCTS)) $(MANUAL) $(COMPLETION))

# copy FROM, FILES, TO. A file is replaced, never rewritten: a running program may have it mapped.
copy = set -e; for file in $2; do from=$1/$$file to='$(DESTDIR)$3'/$$file; \
    if [ -L $$from ]; then install -d "$${to%/*}"; ln -sf $$(readlink $$from) "$$to"; \
    elif [ -x $$from ]; then install -D -m 755 $$from "$$to"; \
    else install -D -m 644 $$from "$$to"; fi; done

.PHONY: install uninstall dist
install: all $(addprefix $(GEN)/installed/,$(DESCRIPTION_FILES) $(MODULEFILE))
	@$(call copy,$(GEN)/installed,$(MODULEFILE),$(PREFIX))
	@$(call copy,$(LIB),$(LIB_FILES),$(FULL_LIBDIR))
	@$(call copy,$(GEN)/installed,$(DESCRIPTION_FILES),$(FULL_LIBDIR))
	@$(call copy,$(BUILD),$(OTHER_FILES),$(PREFIX))

uninstall:
	rm -f $(foreach file,$(LIB_FILES) $(DESCRIPTION_FILES),'$(DESTDIR)$(FULL_LIBDIR)/$(file)') \
	    $(foreach file,$(sort $(OTHER_FILES) bin/cudashim $(MODULEFILE)),'$(DESTDIR)$(PREFIX)/$(file)')
	for own in '$(DESTDIR)$(FULL_LIBDIR)'/cudashim '$(DESTDIR)$(FULL_LIBDIR)'/cmake/cudashim \
	        '$(DESTDIR)$(PREFIX)'/$(dir $(MODULEFILE)); do \
	    [ ! -d "$$own" ] || find "$$own" -type d -empty -delete; done

DIST := dist
dist:
	mkdir -p $(DIST)
	tar --sort=name --mtime=@$(or $(SOURCE_DATE_EPOCH),1000000000) --owner=0 --group=0 --numeric-owner \
	    --mode=go=rX,u+w --exclude=__pycache__ --transform='s|^|cudashim-$(VERSION)/|' -I 'gzip -n' \
	    -cf $(DIST)/cudashim-$(VERSION).tar.gz \
	    CHANGELOG.md CMakeLists.txt LICENSE Makefile README.md docs include pyproject.toml scripts shim symbols.list tests
