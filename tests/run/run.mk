# What the suites of `cudashim run` share. helpers.bash here is read by each of them.
$(T)/scripted/driver-%/libcuda.so.1: tests/run/scripted_driver.c $(T)/0/fake_exports.o $(T)/fake.o
	$(call release_map,driver,$*)
	$(call LINK_FAKE,$*) -ldl
$(addprefix $(T)/,opener static_11 static_12): $(T)/%: tests/run/%.c $(GEN)/flags
	$(TEST_LINK) $< $(TEST_LIBS)
$(T)/static_11.so: tests/run/static_11.c $(GEN)/flags
	$(TEST_LINK) -shared -fPIC $< $(TEST_LIBS)

RUN_FIXTURES := $(T)/opener $(patsubst %,$(T)/scripted/driver-%/libcuda.so.1,11.0 11.4 12.0 12.4 13.0 $(LATEST))
$(foreach suite,front driver_choice reach harmless private_directory env activate other_libcs,$(eval NEEDS_$(suite) += $(RUN_FIXTURES)))
NEEDS_dlsym := $(T)/opener $(T)/static_12 $(T)/scripted/driver-13.0/libcuda.so.1
NEEDS_preload = $(RUN_FIXTURES) $(addprefix $(T)/,static_11 static_11.so static_12 kernels/strict_driver.so)
NEEDS_nodes = $(NEEDS_preload)

$(T)/run/static_runtime: tests/run/static_runtime.cu $(call fetched,nvcc-12)
	@mkdir -p $(@D)
	$(call nvcc,12) -o $@ $<
$(T)/run/facade.o: tests/fakes/facade.c $(GENERATED_C) $(GEN)/flags
	@mkdir -p $(@D)
	$(PLAIN_CC) -fPIC -Dbind_slot=facade_bind_slot -c -o $@ $<
$(T)/run/facade/libcuda.so.1: tests/run/facade_lookups.c $(T)/run/facade.o $(OBJ)/0/entries/stand_in.o \
        $(OBJ)/base/functions.o
	$(call release_map,driver,12.0)
	$(LINK_RELEASE) -ldl

OLDEST_COMPAT_DRIVER := $(firstword $(COMPAT_DRIVERS))
.PHONY: run-gpu-programs test-gpu-run bench-run bench-gpu-run
run-gpu-programs: all $(addprefix $(T)/,opener run/static_runtime run/facade/libcuda.so.1 linked-12 nvidia-13 \
        gpu/allocator-11-nvidia facade/$(FIRST_11)/libcuda.so.1 releases.sh) \
        $(call fetched,driver-$(OLDEST_COMPAT_DRIVER) driver-$(NEWEST_DRIVER) cuda-$(TOOLKIT_11) cuda-$(FIRST_13))
gpu-programs: run-gpu-programs
test-gpu: test-gpu-run test-frameworks
test-gpu-run: run-gpu-programs
	OLDEST_COMPAT_DRIVER=$(OLDEST_COMPAT_DRIVER) tests/run/gpu.sh $(BUILD) $(CACHE)

.PHONY: test-gpu-tools static-11-programs test-gpu-static-11
test-gpu: test-gpu-tools test-gpu-static-11
test-gpu-tools: all $(addprefix $(T)/,kernels/new/answer-default kernels/new/answer-shared releases.sh) $(HEADERS)
	tests/run/tools_gpu.sh $(BUILD) $(CACHE) $(PTXAS)

# These are no part of gpu-programs, which CI builds: Debian's package is a download of 770 MB.
NVCC_11 = $(CACHE)/nvcc-11/bin/nvcc -allow-unsupported-compiler -DPROGRAM -Xcompiler -fPIC
$(T)/run/static-11-default: tests/kernels/answer.cu $(call fetched,nvcc-11)
	@mkdir -p $(@D)
	$(NVCC_11) -o $@ $<
# No driver that runs today's GPUs is older than nvcc 11.8, so its PTX is relabelled as newer.
$(T)/run/static-11-relabelled.o: tests/kernels/answer.cu tests/kernels/relabel.py $(call fetched,nvcc-11)
	@mkdir -p $(@D)
	$(NVCC_11) -arch=compute_75 -Xfatbin -compress=false -c -o $@ $<
	python3 tests/kernels/relabel.py $@ 9.5
$(T)/run/static-11-relabelled $(T)/run/static-11-plugin: $(T)/run/static-11-relabelled.o
	$(NVCC_11) $(if $(findstring plugin,$@),-shared) -o $@ $<
static-11-programs: all $(addprefix $(T)/,linked-12 releases.sh facade/$(FIRST_11)/libcuda.so.1 \
        $(addprefix run/static-11-,default relabelled plugin))
test-gpu-static-11: static-11-programs
	tests/run/static_11_gpu.sh $(BUILD) $(CACHE)

bench: bench-run
bench-run: all $(T)/scripted/driver-$(LATEST)/libcuda.so.1 $(call fetched,driver-$(NEWEST_DRIVER))
	@tests/bench/run_command.sh $(BUILD) $(CACHE)/driver-$(NEWEST_DRIVER)/lib $(T)/scripted/driver-$(LATEST)
bench-gpu: bench-gpu-run
bench-gpu-run: run-gpu-programs
	@tests/bench/run_command_gpu.sh $(BUILD)
