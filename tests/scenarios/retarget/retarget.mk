NEEDS_retarget = $(NEEDS_kernels) $(NEEDS_preload)

# nvcc's output for later GPUs, which an sm_90 GPU runs only if it is retargeted.
FLAGS_ptx100 := -gencode=arch=compute_100,code=compute_100
FLAGS_ptx120 := -gencode=arch=compute_120,code=compute_120
FLAGS_ptx120a := -gencode=arch=compute_120a,code=compute_120a
FLAGS_lacking := -DLACKING
$(K)/new/retargeted-%: tests/kernels/retargeted.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) $(call flags_of,$*) -o $@ $< -ldl
$(K)/own/retargeted-%: tests/kernels/retargeted.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) $(call flags_of,$*) -o $@ $< -ldl
$(K)/own/sort-%: tests/kernels/sort.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) $(call flags_of,$*) -o $@ $<
RETARGETED_IMAGES := $(addprefix $(K)/new/,ptx120.ptx ptx120a.fatbin caller-ptx100.ptx callee-ptx100.fatbin)
$(K)/retarget_file: tests/kernels/retarget_file.c $(CORE) $(OBJ)/0/entries/archive.o
	$(TEST_LINK) -iquote shim $^ $(TEST_LIBS)
NEEDS_kernels_nvcc += $(K)/retarget_file $(K)/new/ptx120a.fatbin $(call fetched,nvcc-12)

.PHONY: retarget-programs test-gpu-retarget bench-gpu-retarget
retarget-programs: all $(RETARGETED_IMAGES) $(T)/releases.sh $(K)/loads-13 $(K)/retarget_file \
    $(addprefix $(K)/new/,retargeted-ptx120 retargeted-ptx120a-shared answer-rdc-ptx100) \
    $(addprefix $(K)/own/,retargeted-ptx100 retargeted-ptx120a-lacking sort-ptx120 sort-ptx90) \
    $(call fetched,jitlink-$(NEW_NVCC_RELEASE))
gpu-programs: retarget-programs
test-gpu: test-gpu-retarget
test-gpu-retarget: retarget-programs
	tests/kernels/retarget_gpu.sh $(BUILD) $(CACHE) $(JITLINK) $(PTXAS)
bench-gpu: bench-gpu-retarget
bench-gpu-retarget: retarget-programs
	tests/bench/retarget.sh $(BUILD)
