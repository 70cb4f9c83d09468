NEEDS_install = $(RUN_FIXTURES) $(call fetched,decompressors)
NEEDS_installed = $(RUN_FIXTURES)
LARGE_SUITES += install_real
NEEDS_install_real = $(RUN_FIXTURES)

# On a GPU. `install --from` takes whole packages, which scripts/fetch.py does not keep.
I := $(T)/install
INSTALL_COMPAT := cuda-compat-impl-595.45.04-h676940d_0.conda
$(BUILD)/packages/compat/fetched: | $(call fetched,venv)
	$(PYTHON) tests/install/download.py $(@D) linux-64/$(INSTALL_COMPAT) && touch $@
$(BUILD)/packages/compiler/fetched: | $(call fetched,venv)
	$(PYTHON) -m pip download --quiet --no-deps --dest $(@D) nvidia-cuda-nvcc==13.5.37 && touch $@

$(I)/facade/libcuda.so.1: tests/run/facade_lookups.c $(T)/run/facade.o $(OBJ)/0/entries/stand_in.o \
        $(OBJ)/base/functions.o
	$(call release_map,driver,12.2)
	$(LINK_RELEASE) -DFACADE_VERSION=12020 -ldl
$(I)/probe.tile: tests/install/probe.cu $(call fetched,nvcc-13.5)
	@mkdir -p $(@D)
	$(NEW_NVCC) -std=c++20 -DTILE --enable-tile -arch=sm_90 -tilebc -o $@ $<
$(I)/probe.ptx: tests/install/probe.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) -ptx -o $@ $<
$(I)/probe.lto: tests/install/probe.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) -rdc=true -gencode=arch=compute_75,code=lto_75 -fatbin -o $@ $<

INSTALL_GPU_TESTS := $(addprefix test-gpu-install-,compat compiler limits)
.PHONY: install-gpu-programs test-gpu-install $(INSTALL_GPU_TESTS)
install-gpu-programs: all $(addprefix $(I)/,facade/libcuda.so.1 probe.tile probe.ptx probe.lto) \
    $(addprefix $(T)/,kernels/new/six_expressions linked-12 releases.sh) \
    $(BUILD)/packages/compat/fetched $(BUILD)/packages/compiler/fetched
test-gpu: test-gpu-install
test-gpu-install: $(INSTALL_GPU_TESTS)
$(INSTALL_GPU_TESTS): test-gpu-install-%: install-gpu-programs
	tests/install/gpu.sh $(BUILD) $(CACHE) $*

$(BUILD)/packages/openmm/fetched:
	python3 -m pip download --quiet --no-deps --dest $(@D) uv numpy openmm==8.6.1 openmm-cuda-13==8.6.1 \
	    nvidia-cuda-nvrtc==13.5.79 && touch $@
.PHONY: test-gpu-wheel
test-gpu: test-gpu-wheel
test-gpu-wheel: wheel $(T)/releases.sh $(BUILD)/packages/compiler/fetched $(BUILD)/packages/openmm/fetched
	tests/install/wheel_gpu.sh $(BUILD) $(CACHE) $(DIST)/cudashim-$(VERSION)-*manylinux*.whl
