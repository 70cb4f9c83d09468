#Suites that call the shim in their own process, with NVIDIA's headers. NAME_MAJOR.c is one suite.
BRIDGE_FILES := $(sort $(wildcard $(MAJORS:%=tests/bridges/*_%.c)))
BRIDGE_PROGRAMS := $(foreach major,$(MAJORS),$(if $(filter %_$(major).c,$(BRIDGE_FILES)),$(T)/bridges-$(major)))
C_SUITES += $(basename $(notdir $(BRIDGE_FILES)))
C_PROGRAMS += $(BRIDGE_PROGRAMS)

$(BRIDGE_PROGRAMS): $(T)/bridges-%: $$(wildcard tests/bridges/*_$$*.c) tests/bridges/model.c \
        tests/bridges/model.h $(HARNESS) $(HEADERS) $(LIB)/libcudashim%.a
	$(TEST_LINK) -rdynamic $(call headers,$*) $(filter %.c %.a,$^) $(WITH_CHECK) $(TEST_LIBS)
