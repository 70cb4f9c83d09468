# The suites that both run a program and ask `cudashim check` about it. helpers.bash serves them.
NEEDS_check_situations += $(patsubst %,$(T)/scripted/driver-%/libcuda.so.1,11.4 12.0 12.4 13.0) \
    $(T)/kernels/strict_driver.so

# tests/kernels/kernels.mk has the rules for the kernels.
CHECKED_KERNELS := $(addprefix $(T)/kernels/new/answer-,default grouped rdc sm80 shared shared-rdc shared-sm80) \
    $(T)/kernels/new/features-dynamic $(T)/kernels/own/features-dynamic $(T)/kernels/new/default.ptx $(T)/kernels/new/sm80.cubin
LARGE_SUITES += check_kernels check_packages
NEEDS_check_kernels += $(CHECKED_KERNELS) $(T)/kernels/strict_driver.so \
    $(call fetched,nvcc-12 nvcc-13 ptxas-11.8 ptxas-12.0 ptxas-13.5 driver-11.4 driver-12.2 $(addsuffix -$(lastword $(call packaged,nvcc,tools)),nvrtc jitlink))
NEEDS_check_packages += $(call fetched,pytorch trials check-packages cuda-11.0 nvcc-$(lastword $(call packaged,nvcc,tools)) \
    old-jitlink old-cupti old-nccl)

.PHONY: test-gpu-check
gpu-programs: $(CHECKED_KERNELS)
test-gpu: test-gpu-check
test-gpu-check: all $(CHECKED_KERNELS) $(addprefix $(T)/,kernels/own/answer run/static_runtime releases.sh) \
        $$(call fetched,driver-$$(OLDEST_COMPAT_DRIVER))
	OLDEST_COMPAT_DRIVER=$(OLDEST_COMPAT_DRIVER) tests/check/gpu.sh $(BUILD) $(CACHE)

# run_suites.sh gives these more time.
TEST_VARIABLES += LARGE_SUITES
