# Follows the manual's recipe for a release that does not exist, and tests the result.
LARGE_SUITES += rehearsal
# The copy runs `make test`, and must find all that it needs in the cache.
NEEDS_rehearsal += $(foreach suite,$(filter-out $(LARGE_SUITES),$(notdir $(wildcard tests/scenarios/*))), \
    $(filter %/fetched,$(NEEDS_$(suite))))
