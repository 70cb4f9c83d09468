# Follows the manual's recipes, for a release and a wrapper that do not exist, and tests the result.
LARGE_SUITES += rehearsal
NEEDS_rehearsal += $(call fetched,driver-12.0)
# The copy runs `make test`, and must find all that it needs in the cache.
NEEDS_rehearsal += $(foreach suite,$(filter-out $(LARGE_SUITES),$(notdir $(wildcard tests/scenarios/*))), \
    $(filter %/fetched,$(NEEDS_$(suite))))
