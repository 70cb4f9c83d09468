# Kernels that are newer than the driver: over a strict fake, with nvcc's real output, and on a GPU.
K := $(T)/kernels
NEW_NVCC_RELEASE := $(lastword $(call packaged,nvcc,tools))
NEW_NVCC = $(CACHE)/nvcc-$(NEW_NVCC_RELEASE)/bin/nvcc -L$(CACHE)/nvcc-$(NEW_NVCC_RELEASE)/lib
OLD_NVCC = $(CACHE)/nvcc-$1/bin/nvcc -ccbin g++ -Wno-deprecated-gpu-targets
JITLINK := $(abspath $(CACHE))/jitlink-$(NEW_NVCC_RELEASE)/lib
PTXAS := $(abspath $(CACHE))/nvcc-$(NEW_NVCC_RELEASE)/bin/ptxas
TEST_VARIABLES += NEW_NVCC_RELEASE JITLINK

$(K)/strict_driver.so: tests/kernels/strict_driver.c tests/fakes/fake.h $(call fetched,decompressors)
	@mkdir -p $(@D)
	$(PLAIN_CC) $(LDFLAGS) -fPIC -shared -o $@ $< -ldl -lpthread
FAKE_JITLINKS := $(K)/jitlink/libnvJitLink.so.13 $(K)/old-jitlink/libnvJitLink.so.13
$(FAKE_JITLINKS): tests/kernels/fake_jitlink.c $(GEN)/flags
	@mkdir -p $(@D)
	$(PLAIN_CC) $(LDFLAGS) $(if $(findstring /old-,$@),-DOLD) -fPIC -shared -o $@ $< -Wl,-soname,$(@F)
$(MAJORS:%=$(K)/loads-%-static): $(K)/loads-%-static: $(K)/loads-%.o $(LIB)/libcudashim%.a
	$(TEST_LINK) $^ $(USE_LIBS)
LOADERS := $(foreach major,$(MAJORS),$(addprefix $(K)/loads-$(major),. -nvidia -static))
NEEDS_kernels := $(K)/strict_driver.so $(FAKE_JITLINKS) $(LOADERS:%.=%) $(K)/during-13
NEEDS_ptxas = $(NEEDS_kernels) $(call fetched,ptxas-11.8 ptxas-13.5)

FLAGS_shared := -cudart=shared
FLAGS_lz4 := -compress-mode=speed
FLAGS_plain := -no-compress
FLAGS_grouped := --concat -Xfatbin=-compress-all -gencode=arch=compute_75,code=sm_75 \
    -gencode=arch=compute_90,code=[sm_90,compute_90]
FLAGS_debug := -G
FLAGS_plugin := -shared -Xcompiler -fPIC
FLAGS_newer := -DNEWER
FLAGS_caller := -rdc=true -DCALLER
FLAGS_callee := -rdc=true -DCALLEE
FLAGS_rdc := -rdc=true -DCALLER
FLAGS_unfused := -fmad=false
FLAGS_limited := -maxrregcount=48
FLAGS_heavy := -DHEAVY
FLAGS_ptx90 := -arch=compute_90
FLAGS_ptx90a := -arch=compute_90a
FLAGS_sm90 := -gencode=arch=compute_90,code=[sm_90,compute_90]
FLAGS_sm90a := -gencode=arch=compute_90a,code=sm_90a
FLAGS_sm80 := -gencode=arch=compute_80,code=sm_80
# A file's name is its flags: answer-shared-newer has FLAGS_shared and FLAGS_newer.
flags_of = $(foreach trait,$(subst -, ,$1),$(FLAGS_$(trait)))
ANSWER := tests/kernels/answer.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))

$(K)/new/%.ptx: $(ANSWER)
	@mkdir -p $(@D)
	$(NEW_NVCC) $(call flags_of,$*) -ptx -o $@ $<
$(K)/new/%.fatbin: $(ANSWER)
	@mkdir -p $(@D)
	$(NEW_NVCC) $(call flags_of,$*) -fatbin -o $@ $<
$(K)/new/%.cubin: $(ANSWER)
	@mkdir -p $(@D)
	$(NEW_NVCC) $(subst [sm_90$(COMMA)compute_90],sm_90,$(call flags_of,$*)) -cubin -o $@ $<
$(K)/new/answer-%: $(ANSWER)
	@mkdir -p $(@D)
	$(if $(findstring rdc,$*),$(NEW_NVCC) $(call flags_of,$(subst rdc,callee,$*)) -c -o $@.o $<)
	$(NEW_NVCC) $(call flags_of,$*) -DPROGRAM -o $@ $< $(if $(findstring rdc,$*),$@.o)
# NAME-native has machine code for the GPU of the tests.
WHOLE_PROGRAMS := sort six_expressions block_sizes timed large_image
$(WHOLE_PROGRAMS:%=$(K)/new/%): $(K)/new/%: tests/kernels/%.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) -o $@ $<
$(K)/new/%-native: tests/kernels/%.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) -gencode=arch=compute_75,code=sm_90 -o $@ $<
$(K)/new/arithmetic-%: tests/kernels/arithmetic.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) $(call flags_of,$*) -o $@ $<
$(K)/new/arithmetic.ptx: tests/kernels/arithmetic.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) -ptx -o $@ $<
FLAGS_dynamic := -rdc=true -DRELOCATABLE
$(K)/new/features-%: tests/kernels/features.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) $(call flags_of,$*) -o $@ $<
$(K)/own/features-%: tests/kernels/features.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) $(call flags_of,$*) -o $@ $<
$(K)/new/nvrtc.ptx: tests/kernels/nvrtc_ptx.py $(call fetched,nvrtc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	python3 $< $(CACHE)/nvrtc-$(NEW_NVCC_RELEASE)/lib/libnvrtc.so > $@

# From the newest nvcc of CUDA 12, for the oldest ptxas of CUDA 12 to judge.
$(K)/12/%.fatbin: tests/kernels/%.cu $(call fetched,nvcc-12)
	@mkdir -p $(@D)
	$(call OLD_NVCC,12) -arch=sm_75 -compress-mode=size -lineinfo -fatbin -o $@ $<
# No nvcc that serves runtime 11 is newer than a driver that runs today's GPUs, so it is relabelled.
$(K)/relabelled-11: tests/kernels/answer.cu tests/kernels/relabel.py $(call fetched,nvcc-12 cuda-11.0)
	$(call OLD_NVCC,12) -arch=compute_75 -no-compress -DPROGRAM -c -o $@.o $<
	python3 tests/kernels/relabel.py $@.o 9.5
	$(TEST_LINK) $@.o $(CACHE)/cuda-11.0/lib/$(SONAME_11) -lstdc++

NEW_IMAGES := $(addprefix $(K)/new/,nvrtc.ptx $(addsuffix .cubin,sm80 callee-sm90 callee-sm90a) \
    $(addsuffix .ptx,default newer caller callee callee-newer caller-ptx90a heavy arithmetic) \
    $(addsuffix .fatbin,default lz4 plain grouped newer caller callee callee-newer sm80 sm90 \
        heavy-limited-unfused caller-unfused callee-unfused))
NEW_SHARED := $(addprefix $(K)/new/answer-shared,. -newer -rdc -rdc-newer -rdc-ptx90 -sm80) $(K)/new/features-shared-dynamic
LARGE_SUITES += kernels_nvcc
NEEDS_kernels_nvcc := $(NEEDS_kernels) $(NEW_IMAGES) $(NEW_SHARED:%.=%) $(K)/12/answer.fatbin $(K)/12/sort.fatbin \
    $(K)/list_entries $(call fetched,jitlink-$(NEW_NVCC_RELEASE) nvcc-13 ptxas-12.0)
$(K)/list_entries: tests/kernels/list_entries.c $(addprefix $(OBJ)/,image/fatbin.o base/mapped_file.o base/readable.o)
	$(TEST_LINK) $^

.PHONY: kernel-programs test-gpu-kernels bench-gpu-kernels
kernel-programs: all $(NEW_IMAGES) $(NEW_SHARED:%.=%) $(LOADERS:%.=%) $(K)/relabelled-11 \
    $(addprefix $(K)/new/,sort six_expressions block_sizes block_sizes-native) $(addprefix $(K)/new/arithmetic-,default unfused) \
    $(addprefix $(K)/new/answer-,default lz4 plain grouped debug plugin shared-plugin newer rdc rdc-newer rdc-ptx90 sm80 sm90) \
    $(addprefix $(K)/new/features-,default shared-default dynamic) \
    $(addprefix $(K)/own/features-,default dynamic) \
    $(K)/own/answer $(K)/own/sort $(T)/releases.sh $(call fetched,jitlink-$(NEW_NVCC_RELEASE))
gpu-programs: kernel-programs
test-gpu: test-gpu-kernels
test-gpu-kernels: kernel-programs
	tests/kernels/gpu.sh $(BUILD) $(CACHE) $(JITLINK) $(PTXAS)

# 500 kernels for each seed. An odd one gets PTX for sm_90, which has more instructions.
SEEDS := $(shell seq 16)
$(T)/gpu/random/%.ptx: tests/gpu/random/generate.py tests/gpu/random/arithmetic.h $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	python3 $< $* 500 > $(@:.ptx=.cu)
	$(NEW_NVCC) -w -I$(<D) -arch=compute_$$(($* % 2 ? 90 : 75)) -ptx -o $@ $(@:.ptx=.cu)
.PHONY: random-kernels test-gpu-random
RANDOM_PROGRAMS := $(T)/gpu/random/compare-13 $(T)/gpu/random/compare-13-nvidia
kernel-programs: $(RANDOM_PROGRAMS)
random-kernels: all $(RANDOM_PROGRAMS) $(T)/releases.sh $(SEEDS:%=$(T)/gpu/random/%.ptx)
test-gpu: test-gpu-random
test-gpu-random: random-kernels
	tests/gpu/random/run.sh $(BUILD) $(CACHE) $(PTXAS) $(SEEDS)

# The baseline: the same sources, from the nvcc of the driver's own release.
$(K)/own/%: tests/kernels/%.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) -DPROGRAM -o $@ $<
# These take 200 runs of nvcc, so gpu-programs leaves them out.
$(K)/new/many/%.o: tests/kernels/one_of_many.cu $(call fetched,nvcc-$(NEW_NVCC_RELEASE))
	@mkdir -p $(@D)
	$(NEW_NVCC) -DNUMBER=$* -c -o $@ $<
$(K)/own/many/%.o: tests/kernels/one_of_many.cu $(call fetched,nvcc-13)
	@mkdir -p $(@D)
	$(call OLD_NVCC,13) -DNUMBER=$* -c -o $@ $<
HUNDRED = $(patsubst %,$(K)/$1/many/%.o,$(shell seq 0 100))
$(K)/new/hundred: $(call HUNDRED,new)
	$(NEW_NVCC) -o $@ $^
$(K)/own/hundred: $(call HUNDRED,own)
	$(call OLD_NVCC,13) -o $@ $^
kernel-programs: $(K)/many_libraries-13 $(K)/many_libraries-13-nvidia
bench-gpu: bench-gpu-kernels
bench-gpu-kernels: kernel-programs $(addprefix $(K)/,new/timed new/timed-native \
        $(foreach name,hundred large_image,new/$(name) own/$(name)))
	tests/bench/kernels.sh $(BUILD) $(CACHE) $(JITLINK) $(PTXAS)

.PHONY: bench-registration
bench: bench-registration
bench-registration: all $(addprefix $(T)/,releases.sh \
        $(foreach major,11 12,bench/registration-$(major) bench/registration-$(major)-nvidia)) \
        $(call fetched,driver-$(NEWEST_DRIVER))
	tests/bench/registration.sh $(BUILD) $(CACHE)
