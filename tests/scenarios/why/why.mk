NEEDS_why = $(NEEDS_check_situations) $(call fetched,driver-12.9 cuda-12.4 cuda-13.0)
NEEDS_record = $(NEEDS_why)
SUITES_glibc-2.17 += why record

# What takes NVIDIA's compilers, PyTorch, or the newest glibc.
LARGE_SUITES += why_packages
NEEDS_why_packages = $(NEEDS_why) $(FAKES) $(call fetched,glibc-newest pytorch nvcc-12 nvcc-13 nvcc-13.5 \
    jitlink-13.5 old-jitlink cuda-13.0)

.PHONY: test-gpu-why bench-why bench-gpu-why
test-gpu: test-gpu-why
test-gpu-why: all $(T)/releases.sh $(call fetched,driver-12.2)
	tests/check/why_gpu.sh $(BUILD) $(CACHE)
bench: bench-why
bench-why: all
	@tests/bench/why_from.sh $(BUILD)
bench-gpu: bench-gpu-why
bench-gpu-why: all
	@tests/bench/run_command_why_gpu.sh $(BUILD)
