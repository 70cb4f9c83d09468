# NVIDIA's own drivers from before CUDA 12.9, which load without a GPU.
LARGE_SUITES += old_drivers
not_before = $(foreach release,$2,$(if $(filter $1,$(firstword $(call in_order,$1 $(release)))),$(release)))
# The list starts at its first release, and NVIDIA's own lookup at the release of cuGetProcAddress.
LISTED_OLD_DRIVERS = $(call not_before,$(firstword $(RELEASES)),$(OLD_DRIVERS))
OLD_DRIVERS_WITH_LOOKUP = $(call not_before,$(shell \
    $(AWK) '$$1 == "cuGetProcAddress" { print $$3 }' symbols.list),$(OLD_DRIVERS))
TEST_VARIABLES += LISTED_OLD_DRIVERS OLD_DRIVERS_WITH_LOOKUP

NEEDS_old_drivers += $(call fetched,$(OLD_DRIVERS:%=driver-%) $(ALL_RUNTIMES:%=cuda-%)) \
    $(OLD_DRIVERS_WITH_LOOKUP:%=$(T)/facade/no-lookup-%/libcuda.so.1) $(T)/uses/rmm-11 $(T)/uses/rmm-11-nvidia
