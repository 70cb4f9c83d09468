# Every CUDA release that the tests use, from symbols.list and tests/packages.list. Oldest first.
in_order = $(shell printf '%s\n' $1 | sort -uV)
# packaged DIRECTORY[, KIND]: the releases in the names DIRECTORY-RELEASE of tests/packages.list.
packaged = $(call in_order,$(shell \
    $(AWK) '$$2 ~ /^$2/ && sub(/^$1-/, "", $$1) && $$1 ~ /^[0-9]+\.[0-9]+$$/ { print $$1 }' tests/packages.list))

# Real libraries. `make test` leaves out the large ones: runtimes that no wheel has, and all but one driver.
ALL_RUNTIMES := $(call packaged,cuda)
RUNTIMES := $(if $(ALL),$(ALL_RUNTIMES),$(call packaged,cuda,wheel))
RUNTIMES_11 := $(filter 11.%,$(RUNTIMES))
LINK_STUBS := $(call packaged,link-stub)
COMPAT_DRIVERS := $(call packaged,driver,conda)
OLD_DRIVERS := $(filter-out $(COMPAT_DRIVERS),$(call packaged,driver))
NEWEST_DRIVER := $(lastword $(COMPAT_DRIVERS))
DRIVERS := $(if $(ALL),$(COMPAT_DRIVERS),$(NEWEST_DRIVER))

# Each of these has a fake driver and a fake runtime. LATEST may be newer than any real library.
RELEASES := $(call in_order,$(ALL_RUNTIMES) $(shell \
    $(AWK) '/^_*cu/ { gsub(/[,\r]/, " ", $$3); print $$3 }' symbols.list | tr ' ' '\n' | grep -Ex '[0-9]+\.[0-9]+'))
LATEST := $(lastword $(RELEASES))

# For each major, its newest release, and the newest whose real runtime and headers can be fetched.
$(foreach major,$(MAJORS),$(eval NEWEST_$(major) := $(lastword $(filter $(major).%,$(RELEASES)))) \
    $(eval TOOLKIT_$(major) := $(lastword $(filter $(major).%,$(ALL_RUNTIMES)))))

RELEASE_VARIABLES := RELEASES LATEST $(MAJORS:%=NEWEST_%) $(MAJORS:%=TOOLKIT_%) ALL_RUNTIMES RUNTIMES \
    RUNTIMES_11 LINK_STUBS DRIVERS NEWEST_DRIVER OLD_DRIVERS
