# `make lint` needs clang-format, clang-tidy and shellcheck; `make format` applies the formatters.
find_files = $(shell find include scripts shim tests -name '$1')
C_FILES = $(call find_files,*.c)
FORMATTED = $(C_FILES) $(call find_files,*.h) $(call find_files,*.cu) $(call find_files,*.cpp)
LINT_TOOLS := $(CACHE)/venv/bin

# A file is read with the headers of the major in its path, and with 12's if there is none.
major_in = $(or $(strip $(foreach major,$(MAJORS),$(if $(findstring $(major),$1),$(major)))), \
    $(if $(filter %/gpu.c %/allocator.c,$1),11,12))
tidy/%: $(GENERATED_C) $(GEN)/command.h $(T)/12/names.h $(T)/driver_names.h $(HEADERS) $(call fetched,check)
	clang-tidy --quiet $* -- $(INCLUDES) -std=c11 -Wno-deprecated-declarations $(if $(filter shim/entries/query.c,$*),,-DMAJOR=12) -I$(T) -I$(T)/12 \
	    -iquote tests/support -isystem $(CHECK)/include $(call headers,$(call major_in,$*)) 2>/dev/null

.PHONY: lint format
lint: all $(C_FILES:%=tidy/%) $(T)/12/prototype_checks.h $(HEADERS) $(call fetched,venv)
	scripts/check-layers.sh shim $(OBJ)
	clang-tidy --quiet $(call find_files,*.cpp) -- $(call PROTOTYPE_FLAGS,12) 2>/dev/null
	clang-format --dry-run --Werror $(FORMATTED)
	shellcheck -x .ci/run $(call find_files,*.sh) $(call find_files,*.bash)
	$(LINT_TOOLS)/ruff check --quiet scripts shim tests
	$(LINT_TOOLS)/ruff format --quiet --diff scripts shim tests
	$(LINT_TOOLS)/mypy

format: $(call fetched,venv)
	clang-format -i $(FORMATTED)
	$(LINT_TOOLS)/ruff format --quiet scripts shim tests
