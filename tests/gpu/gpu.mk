# Tests that need a GPU. Building them needs none: nvcc and the runtimes come from the cache.
# Objects from nvcc 12 also run on an 11 runtime.
NVCC_ARCH := -arch=sm_75 -gencode arch=compute_90,code=sm_90
nvcc_of = nvcc-$(if $(filter 11,$1),12,$1)
nvcc = $(CACHE)/$(call nvcc_of,$1)/bin/nvcc -ccbin g++ $(NVCC_ARCH) -Xcompiler -fPIC

# The releases that the GPU tests and the benchmarks run on. Their scripts read them from a file.
$(foreach major,$(MAJORS),$(eval FIRST_$(major) := $(firstword $(filter $(major).%,$(ALL_RUNTIMES)))))
WITH_POOLS := $(shell $(AWK) '$$1 == "cudaMallocAsync" { sub(/,.*/, "", $$3); print $$3 }' symbols.list)
BEFORE_POOLS := $(lastword $(shell echo $(ALL_RUNTIMES) | sed 's/ $(WITH_POOLS) .*//'))
GPU_RELEASES := ALL_RUNTIMES NEWEST_DRIVER $(MAJORS:%=FIRST_%) $(MAJORS:%=TOOLKIT_%) WITH_POOLS BEFORE_POOLS
$(T)/releases.sh: FORCE
	$(call remember,$(foreach name,$(GPU_RELEASES),$(name)='$($(name))'))

define GPU_PROGRAMS
$(T)/%-$1.o: tests/%.cu $(call fetched,$(call nvcc_of,$1))
	@mkdir -p $$(@D)
	$(call nvcc,$1) -c -o $$@ $$<
$(T)/gpu/oracle-$1 $(T)/gpu/per-thread-oracle-$1: $(wildcard tests/gpu/oracle/*.[ch]) \
        $(sort $(wildcard tests/gpu/oracle/$1/*.[ch])) $(T)/gpu/kernels-$1.o $(HEADERS) $(LINK_DRIVER)
	$$(TEST_LINK) $(call headers,$1) -Wno-missing-field-initializers -Wno-deprecated-declarations $$(filter %.c %.o,$$^) \
	    $$(if $$(findstring per-thread,$$@),-DCUDA_API_PER_THREAD_DEFAULT_STREAM) \
	    $(call WITH_NVIDIA,$1) $$(USE_LIBS)
endef
$(foreach major,$(MAJORS),$(eval $(call GPU_PROGRAMS,$(major))))

WRAPPED_CALLS := $(MAJORS:%=$(T)/bench/gpu_wrapped-%)
$(WRAPPED_CALLS): $(T)/bench/gpu_wrapped-%: $(T)/gpu/kernels-%.o
WITH_KERNELS := $(addprefix $(T)/,gpu/allocator-11 gpu/allocator-11-nvidia bench/gpu-11 bench/gpu-11-nvidia)
$(WITH_KERNELS): $(T)/gpu/kernels-11.o
NVCC_PROGRAMS := $(foreach name,uses/proteus-12 uses/proteus-13 $(MAJORS:%=gpu/launches-%), \
    $(T)/$(name) $(T)/$(name)-nvidia)

.PHONY: gpu-programs test-gpu test-frameworks bench-gpu
gpu-programs: all $(USES) $(NVCC_PROGRAMS) $(WITH_KERNELS) $(WRAPPED_CALLS) \
    $(addprefix $(T)/,host $(MAJORS:%=linked-%) facade/$(FIRST_11)/libcuda.so.1 releases.sh) \
    $(foreach major,$(MAJORS),$(T)/gpu/oracle-$(major) $(T)/gpu/per-thread-oracle-$(major)) \
    $(call fetched,driver-$(NEWEST_DRIVER) $(ALL_RUNTIMES:%=cuda-%))

test-gpu: gpu-programs
	tests/gpu/run.sh $(BUILD) $(CACHE)
test-frameworks: all
	tests/gpu/frameworks.sh $(BUILD) $(CACHE)
bench-gpu: gpu-programs
	tests/bench/gpu.sh $(BUILD) $(CACHE)
